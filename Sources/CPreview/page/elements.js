// Making and finding elements. Text only ever goes in as text.

export const byID = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null));
  return made;
}

export const percent = (part, whole) => `${(100 * part) / whole}%`;
