/** Builds and updates elements. A string is always a text node, so no name can become markup. */
export type Child = Node | string | false | undefined;

/** An attribute that is false or undefined is left out. */
export type Attributes = Record<string, string | number | boolean | undefined>;

type Html = HTMLElementTagNameMap;

/** `selector` is a tag and its classes, such as `div.row.active`. */
export function element<Tag extends keyof Html>(
  selector: Tag | `${Tag}.${string}`,
  ...contents: (Child | Attributes)[]
): Html[Tag] {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag as Tag), classes, contents);
}

export function drawing(selector: string, ...contents: (Child | Attributes)[]): SVGElement {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, contents);
}

/** The page's policy forbids the `style` attribute, but not this. */
export function styled<E extends HTMLElement>(target: E, style: Partial<CSSStyleDeclaration>): E {
  Object.assign(target.style, style);
  return target;
}

export function clickable<E extends Element>(target: E, action: () => void): E {
  target.addEventListener("click", action);
  return target;
}

/**
 * Makes the children like these, and keeps each old element whose tag and attributes match, so that
 * a click, a focus or a scroll outlives an update. The listeners kept are the old ones: an element
 * that has one must name what it acts on in an attribute.
 */
export function refill(parent: Element, ...children: Child[]): void {
  const wanted = nodesOf(children);
  wanted.forEach((node, index) => {
    const old = parent.childNodes.item(index) as ChildNode | null;
    if (old instanceof HTMLDetailsElement && node instanceof HTMLDetailsElement) {
      node.open = old.dataset.key === node.dataset.key ? old.open : node.open;
    }
    if (!old) {
      parent.append(node);
    } else if (!old.cloneNode(false).isEqualNode(node.cloneNode(false))) {
      old.replaceWith(node);
    } else if (old instanceof Element) {
      refill(old, ...node.childNodes);
    }
  });
  while (parent.childNodes.length > wanted.length) {
    parent.lastChild?.remove();
  }
}

function nodesOf(children: Child[]): Node[] {
  return children
    .filter((child): child is Node | string => Boolean(child))
    .map((child) => (typeof child === "string" ? document.createTextNode(child) : child));
}

function filled<E extends Element>(target: E, classes: string[], contents: (Child | Attributes)[]) {
  classes.filter(Boolean).forEach((name) => target.classList.add(name));
  for (const content of contents) {
    if (typeof content === "object" && !(content instanceof Node)) {
      for (const [name, value] of Object.entries(content)) {
        if (value !== undefined && value !== false) {
          target.setAttribute(name, value === true ? "" : String(value));
        }
      }
    } else {
      target.append(...nodesOf([content]));
    }
  }
  return target;
}
