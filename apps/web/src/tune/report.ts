// A search's outcome, in the terms of this page.
import { type AutotuneResult, describeWorkload } from '@vrdx/tuner';

/** The tuner's own words on its time advise a larger budget, which this page does not offer. */
export const suitsPage = (warning: string): boolean => !warning.startsWith('The time budget');

/** What the page's controls can do about a lack of time. */
function remedy(quick: boolean, allSorts: boolean): string {
  const choices = [
    ...(quick ? ['the Full search'] : []),
    ...(allSorts ? ['one kind of sort at a time'] : []),
  ];
  return choices.length
    ? `To give each more time, choose ${choices.join(', or ')}.`
    : 'Tune again to go on: compiled kernels are reused until you reload.';
}

export function warningsOf(result: AutotuneResult, quick: boolean, allSorts: boolean): string[] {
  const { unreached, hurried } = result.outOfTime;
  const late = [
    ...(unreached.length ? [`The time ran out before ${unreached.map(describeWorkload).join(', ')}.`] : []),
    ...(hurried.length ? [`Some shapes went untried for ${hurried.map(describeWorkload).join(', ')}.`] : []),
  ];
  return [
    ...(late.length ? [[...late, remedy(quick, allSorts)].join(' ')] : []),
    ...result.warnings,
    ...new Set(result.dropped.map(({ reason }) => `A candidate was dropped: ${reason}`)),
  ];
}

export function outcomeOf({ profile, outOfTime }: AutotuneResult, stored: boolean): string {
  const reached = profile.workloads.length;
  const planned = reached + outOfTime.unreached.length;
  const done =
    reached < planned ? `Done with ${reached} of ${planned} workloads, when the time ran out.` : 'Done.';
  return stored
    ? `${done} The profile is kept in this browser.`
    : `${done} This browser does not let the page keep the profile. Download it.`;
}
