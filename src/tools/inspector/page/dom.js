/** @file Making and updating elements. Text only ever goes into text nodes and attributes, so it stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes "--name" is a CSS variable */

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child instanceof Node) return /** @type {(Node | string)[]} */ ([child]);
    return child || child === 0 ? [String(child)] : [];
  });
}

/**
 * @param {string} selector a tag and its classes, as "div.line.last"
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(' ').trim();
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Attributes} attributes
 * @returns {HTMLElement} the same
 */
export function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {string} selector
 * @param {string} action as given to `on`
 * @param {string | number} argument
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function button(selector, action, argument, ...children) {
  return having(el(`button${selector}`, ...children), { 'data-do': action, 'data-arg': argument });
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== 'open' && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === 'style') old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function mend(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  wanted.forEach((child, index) => {
    const there = old.childNodes.item(index);
    if (!there) {
      old.appendChild(child);
    } else if (there.nodeName !== child.nodeName) {
      there.replaceWith(child);
    } else if (there instanceof HTMLElement && child instanceof HTMLElement) {
      copyAttributes(there, child);
      mend(there, child);
    } else if (there.nodeValue !== child.nodeValue) {
      there.nodeValue = child.nodeValue;
    }
  });
}

/**
 * Changes only what differs, so that a click, a selection or the focus outlasts an update.
 * @param {string} id
 * @param {...Child} children
 */
export function show(id, ...children) {
  mend(byId(id), el('div', ...children));
}

/** @type {Map<string, (argument: string) => void>} */
const actions = new Map();

/**
 * @param {string} action
 * @param {(argument: string) => void} handler
 */
export function on(action, handler) {
  actions.set(action, handler);
}

/**
 * @param {string} action
 * @param {string} argument
 */
export function perform(action, argument = '') {
  actions.get(action)?.(argument);
}

document.addEventListener('click', (event) => {
  const target = event.target instanceof Element ? event.target.closest('[data-do]') : null;
  if (!(target instanceof HTMLElement)) return;
  // After a click the space bar is to pause, and not to press the button again.
  if (event.detail > 0) target.blur();
  perform(target.dataset.do ?? '', target.dataset.arg);
});

let toastTimer = 0;

/** @param {string} words shown for a moment */
export function toast(words) {
  show('toast', words.charAt(0).toUpperCase() + words.slice(1));
  byId('toast').hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => {
      byId('toast').hidden = true;
    },
    1500 + 40 * words.length,
  );
}

/**
 * @param {MouseEvent} event
 * @param {string} words shown beside the mouse; "" shows nothing
 */
export function tip(event, words) {
  const box = byId('tip');
  box.hidden = !words;
  if (!words) return;
  show('tip', words);
  box.style.left = `${Math.min(event.clientX + 14, innerWidth - box.offsetWidth - 8)}px`;
  box.style.top = `${Math.min(event.clientY + 16, innerHeight - box.offsetHeight - 8)}px`;
}
