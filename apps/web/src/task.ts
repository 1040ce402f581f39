export interface Task {
  readonly signal: AbortSignal;
  /** `fraction` runs from 0 to 1. */
  report(fraction: number, text: string): void;
}

/**
 * Runs `work` when the form is submitted, with a progress bar, and shows the sentence that it returns. The
 * same button cancels it meanwhile, as does the end of the visit.
 */
export function runOnSubmit(
  form: HTMLElement,
  visit: AbortSignal,
  work: (task: Task) => Promise<string>,
): void {
  const button = form.querySelector('button') as HTMLButtonElement;
  const progress = form.querySelector('progress') as HTMLProgressElement;
  const status = form.querySelector('[role=status]') as HTMLElement;

  const start = async (event: Event) => {
    event.preventDefault();
    const label = button.textContent;
    const cancel = new AbortController();
    const signal = AbortSignal.any([visit, cancel.signal]);
    const report = (fraction: number, text: string) => {
      progress.value = fraction;
      if (!signal.aborted && status.textContent !== text) status.textContent = text;
    };
    // A click that is prevented submits nothing.
    button.onclick = (click) => {
      click.preventDefault();
      report(progress.value, 'Cancelling…');
      cancel.abort();
    };
    button.textContent = 'Cancel';
    progress.hidden = false;
    report(0, 'Starting…');
    status.textContent = await work({ signal, report }).catch((error: Error) =>
      signal.aborted ? 'Cancelled.' : `Failed: ${error.message}`,
    );
    button.onclick = null;
    button.textContent = label;
    progress.hidden = true;
  };
  form.addEventListener('submit', start, { signal: visit });
}
