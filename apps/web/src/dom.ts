export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

export function fillTable(table: HTMLElement, header: string[], rows: string[][]): void {
  const row = (tag: string, cells: string[]) => element('tr', ...cells.map((cell) => element(tag, cell)));
  table.replaceChildren(
    element('thead', row('th', header)),
    element('tbody', ...rows.map((cells) => row('td', cells))),
  );
}

/** Replaces the choices, and keeps the chosen one if it is still among them. */
export function fillSelect(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  const chosen = select.value;
  select.replaceChildren(...options);
  if (options.some(({ value }) => value === chosen)) select.value = chosen;
}

/** Returns a function that draws a figure to the container's width, now and whenever that changes. */
export function createFigure(container: HTMLElement, draw: (width: number) => Node[]): () => void {
  let drawnWidth = 0;
  const redraw = () => {
    drawnWidth = container.clientWidth;
    if (drawnWidth) container.replaceChildren(...draw(drawnWidth));
  };
  new ResizeObserver(() => container.clientWidth !== drawnWidth && requestAnimationFrame(redraw)).observe(
    container,
  );
  return redraw;
}

export const formatNumber = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;
export const formatCount = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 })
  .format;
export const formatMs = (ms: number): string => `${formatNumber(ms)} ms`;

/** Run turns into Cancel, and Forget into Undo, so a double click or a held key must press a button only once. */
export function ignoreRepeatedPresses(): void {
  const ignore = (event: Event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('click', (event) => event.detail > 1 && ignore(event), true);
  window.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), true);
}
