// The errors over the stage, and the list of findings beside it.

import { byID, element } from "./elements.js";

/** An error that several sizes have is shown once. */
export function showErrors(errors) {
  const byText = Map.groupBy(errors, (error) => error.summary);
  const parts = [...byText.values()].flatMap((alike) => {
    const sizes = alike.map((error) => error.size).filter(Boolean);
    const { summary, excerpt } = alike[0];
    const where = sizes.length ? element("span", { className: "quiet" }, ` (${sizes.join(", ")})`) : null;
    const message = element("p", {}, element("b", {}, "Error "), summary, where);
    return excerpt ? [message, element("pre", {}, excerpt)] : [message];
  });
  byID("errors").replaceChildren(...parts);
  byID("errors").hidden = errors.length === 0;
}

export function listFindings({ findings, budgets }, onPick) {
  const items = findings.map((finding) => {
    const context = [finding.size, finding.trial].filter(Boolean).join(" · ");
    const button = element(
      "button",
      { className: finding.severity, title: finding.fix ?? "", onclick: () => onPick(finding) },
      element("b", {}, finding.code),
      element("span", { className: "quiet" }, ` ${context} `),
      element("bdi", {}, finding.message),
    );
    return element("li", {}, button);
  });
  const notes = budgets.map(({ variable, size, characters }) => `${variable} holds ${characters} characters in ${size}`);
  if (findings.length === 0) notes.unshift("Nothing is wrong.");
  byID("findings").replaceChildren(...items, ...notes.map((note) => element("li", { className: "quiet" }, note)));
  byID("finding-count").textContent = findings.length || "";
}

export function clearFindings() {
  byID("findings").replaceChildren();
  byID("finding-count").textContent = "";
}
