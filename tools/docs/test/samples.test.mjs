import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { root } from '../../setup/workspace.mjs';
import { pages, readPage, tokensOf } from './pages.mjs';

// Samples are compiled as files of this package, so they can import what it depends on.
const folder = join(root, 'tools/docs');

const { options } = ts.convertCompilerOptionsFromJson(
  {
    target: 'ES2022',
    lib: ['ES2023', 'DOM'],
    module: 'NodeNext',
    moduleDetection: 'force',
    types: ['node', '@webgpu/types'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
  folder,
);

function samplesOf(markdown) {
  return tokensOf(markdown, 'code')
    .filter(({ lang }) => /^(ts|typescript)\b/.test(lang ?? ''))
    .map(({ text }) => text.replaceAll(/(?<=from ')vrdx\//g, '@vrdx/')); // The names in a git install.
}

/** Compiles all samples in one program, and returns a function that gives the errors of one. */
function compile(samples) {
  const files = new Map(samples.map((sample, i) => [join(folder, `sample-${i}.ts`), sample]));
  const host = ts.createCompilerHost(options);
  host.getCurrentDirectory = () => folder;
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  return (sample) => {
    const file = program.getSourceFile(join(folder, `sample-${samples.indexOf(sample)}.ts`));
    return ts.getPreEmitDiagnostics(program, file).map(({ start = 0, messageText }) => {
      const line = sample.split('\n')[file.getLineAndCharacterOfPosition(start).line];
      return `${ts.flattenDiagnosticMessageText(messageText, ' ')} In: ${line.trim()}`;
    });
  };
}

const wrongSamples = samplesOf("- A list\n  ```ts\n  import { sort } from 'vrdx/cpu';\n  sort(1);\n  ```\n");
const samples = pages.flatMap((page) => samplesOf(readPage(page)).map((text, i) => [page, i + 1, text]));
const errorsOf = compile([...wrongSamples, ...samples.map(([, , text]) => text)]);

test('a wrong sample is caught', () => {
  expect(wrongSamples.flatMap(errorsOf)).toEqual([expect.stringMatching(/not assignable.*In: sort\(1\)/)]);
});

test.each(samples)('%s: sample %i type-checks', (_page, _number, text) => {
  expect(errorsOf(text)).toEqual([]);
});
