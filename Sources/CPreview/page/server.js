// The requests that the page makes. Addresses are relative, so each carries the token.

async function ask(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

const askForJSON = async (path, options) => (await ask(path, options)).json();

export const compose = (choice) => askForJSON("view", { method: "POST", body: JSON.stringify(choice) });
export const effects = () => askForJSON("effects");
export const findings = (view) => askForJSON(`findings?view=${view}`);
export const searchRows = (from, count) => askForJSON(`flagged?from=${from}&count=${count}`);

/** Answers once a file has changed, or after a while. */
export const nextChange = (generation) => askForJSON(`changes?after=${generation}`);

/** For each size, its picture's stamp and its PNG. That is empty if `known` has the stamp. */
export async function frames(view, time, known) {
  const response = await ask(`frames?view=${view}&time=${time.toFixed(6)}&known=${known.join(",")}`);
  const bytes = await response.arrayBuffer();
  const numbers = new DataView(bytes);
  const pictures = [];
  for (let offset = 0; offset < bytes.byteLength; ) {
    const start = offset + 8;
    const end = start + numbers.getUint32(offset + 4);
    pictures.push({ stamp: numbers.getUint32(offset), file: new Blob([bytes.slice(start, end)]) });
    offset = end;
  }
  return pictures;
}
