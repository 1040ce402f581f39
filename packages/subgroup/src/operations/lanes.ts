import type { Unit } from '../dialect.js';

/** The rest of the identity. The part that the sort needs is in each language's match.ts. */
export const IDENTITY: Unit = {
  name: 'identity',
  needs: [],
  text: (d) =>
    (d.language === 'wgsl' ? d.fn('sg_max_size', {}, d.word, ['return SG_MAX_SIZE;']) : '') +
    d.fn('sg_index', {}, d.word, ['return sg_id() * sg_size() + sg_lane();']),
};

export const BALLOT: Unit = {
  name: 'ballot',
  needs: [],
  text(d) {
    const ballot = (...body: string[]): string => d.fn('sg_ballot', { on: 'bool' }, d.mask, body);
    return (
      d.byForm(
        // Some drivers leave bits set past the last lane.
        ballot('return subgroupBallot(on) & sg_mask_below(sg_size());'),
        ballot(`sg_post(${d.word}(on));`, 'return sg_posted_equal(1u);'),
      ) +
      d.fn('sg_mask_has', { mask: d.mask, lane: d.word }, 'bool', [
        'return ((mask[lane / 32u] >> (lane % 32u)) & 1u) != 0u;',
      ])
    );
  },
};

export const MATCH_IF: Unit = {
  name: 'match_if',
  needs: [BALLOT],
  text: (d) =>
    d.fn('sg_match_if', { value: d.word, bits: d.word, on: 'bool' }, 'SgMatch', [
      'return sg_match_of(sg_equal(value, bits) & sg_ballot(on));',
    ]),
};

export const VOTES: Unit = {
  name: 'votes',
  needs: [BALLOT],
  text(d) {
    const vote = (name: string, result: string): string =>
      d.fn(name, { on: 'bool' }, 'bool', [`return ${result};`]);
    return (
      d.extension('vote') +
      d.byForm(
        vote('sg_all', 'subgroupAll(on)') + vote('sg_any', 'subgroupAny(on)'),
        vote('sg_all', 'sg_mask_count(sg_ballot(on)) == sg_size()') +
          vote('sg_any', 'sg_mask_count(sg_ballot(on)) != 0u'),
      )
    );
  },
};

/** GLSL alone. A macro, because a function can neither take nor return a buffer block. */
export const BUFFER_ARRAY: Unit = {
  name: 'buffer_array',
  needs: [],
  text: () => `#extension GL_EXT_nonuniform_qualifier : require
#define sg_buffer_at(buffers, index) buffers[nonuniformEXT(index)]
`,
};
