// The fields for variables, the list of effects, and the controls for an effect's parameters.

import { byID, element } from "./elements.js";

const field = (name, help, ...inputs) =>
  element("label", { title: help }, element("span", {}, name), element("span", { className: "control" }, ...inputs));

/** A picker that writes into a text field. */
function colorPicker(text) {
  const picker = element("input", { type: "color", value: text.value, ariaLabel: "Colour" });
  picker.oninput = () => {
    text.value = picker.value;
    text.oninput();
  };
  return picker;
}

const isPlainColor = (text) => /^#[0-9a-f]{6}$/i.test(text);

export class VariableFields {
  #inputs = new Map();
  #tried;
  #onChange;

  /** `tried` is the map that it keeps the typed values in. */
  constructor(tried, onChange) {
    this.#tried = tried;
    this.#onChange = onChange;
    byID("reset").onclick = () => {
      tried.clear();
      onChange();
    };
  }

  /** Fields are made again only if their names change, which would take the focus from them. */
  show(variables) {
    const names = variables.map((variable) => variable.name);
    if (JSON.stringify(names) !== JSON.stringify([...this.#inputs.keys()])) {
      this.#inputs.clear();
      byID("variables").replaceChildren(...variables.map((variable) => this.#make(variable)));
    }
    for (const { name, value } of variables) {
      const input = this.#inputs.get(name);
      if (!this.#tried.has(name) && input.value !== value) input.value = value;
      input.classList.toggle("changed", this.#tried.has(name));
    }
    byID("variables-section").hidden = variables.length === 0;
    byID("reset").hidden = this.#tried.size === 0;
  }

  #make({ name, value, namesFile }) {
    const input = element("textarea", { name, value, rows: 1, dir: "auto", spellcheck: false, disabled: namesFile });
    input.oninput = () => {
      this.#tried.set(name, input.value);
      this.#onChange();
    };
    this.#inputs.set(name, input);
    const help = namesFile ? `${name} names a file, so it is set on the command line` : name;
    return field(name, help, input, isPlainColor(value) ? colorPicker(input) : null);
  }
}

/** A slider that writes into a text field, in the unit of the default. Null if it is no amount. */
function slider(parameter, text) {
  const [, digits, unit] = /^(-?[\d.]+)([a-z%]*)$/.exec(parameter.default) ?? [];
  if (digits === undefined) return null;
  const standard = Number(digits);
  const reach = 4 * Math.abs(standard) || 1;
  const min = (unit ? null : parameter.min) ?? (standard < 0 ? -reach : 0);
  const max = (unit ? null : parameter.max) ?? reach;
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / 40));
  const input = element("input", { type: "range", min, max, step, ariaLabel: parameter.name });
  input.value = standard;
  input.oninput = () => {
    text.value = input.value + unit;
    text.oninput();
  };
  return input;
}

function parameterField(parameter, values, onChange) {
  const { name, help, type } = parameter;
  const isSwitch = type === "boolean";
  const input = element("input", { name, type: isSwitch ? "checkbox" : "text", value: parameter.default });
  input.checked = parameter.default === "true";
  input.oninput = () => {
    values.set(name, isSwitch ? `${input.checked}` : input.value);
    onChange();
  };
  if (isPlainColor(parameter.default)) return field(name, help, input, colorPicker(input));
  return field(name, help, slider(parameter, input), input);
}

/** `choice` gets the effect's name and the values of its parameters. */
export function offerEffects(effects, choice, onChange) {
  const list = byID("effect");
  for (const kind of new Set(effects.map((effect) => effect.kind))) {
    const own = effects.filter((effect) => effect.kind === kind);
    const options = own.map(({ name, description }) => element("option", { value: name, title: description }, name));
    list.append(element("optgroup", { label: kind }, ...options));
  }
  list.onchange = () => {
    choice.effect = list.value;
    choice.parameters.clear();
    const parameters = effects.find((effect) => effect.name === list.value)?.parameters ?? [];
    byID("parameters").replaceChildren(...parameters.map((one) => parameterField(one, choice.parameters, onChange)));
    onChange();
  };
}
