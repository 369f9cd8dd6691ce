// Elements are only ever made here, from nodes and plain text, so no name of a user's can become markup.

/** @param {Child} child @returns {(Node | string)[]} */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return child ? [child] : [];
}

/**
 * An attribute named `onclick` and the like is a listener, and one named `--size` and the like is for CSS.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? '' : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {string} name of a drawing in icons.svg */
export function icon(name) {
  const space = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(space, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(space, 'use')).setAttribute('href', `icons.svg#${name}`);
  return svg;
}

/** @type {Element | undefined} which may since have been hidden, and so lost the focus */
let lastFocused;
document.addEventListener('focusin', ({target}) => {
  if (target instanceof Element) lastFocused = target;
});

/**
 * Replaces an element's content. The keyboard's focus passes to the new element with the same `data-key`.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const key = lastFocused && element.contains(lastFocused) && lastFocused.getAttribute('data-key');
  element.replaceChildren(...nodes(children));
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({preventScroll: true});
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** @param {string} summary @param {Child[]} children */
export const fold = (summary, ...children) =>
  h('details', {}, h('summary', {}, summary), h('div', {class: 'stack'}, children));

/** @param {Child[]} children */
export const aside = (...children) => h('p', {class: 'aside'}, children);

/** @param {number} first @param {number} last */
export const range = (first, last) => Array.from({length: last - first + 1}, (_, i) => first + i);
