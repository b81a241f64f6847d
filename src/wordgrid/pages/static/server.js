// Asking the server. Whatever goes wrong becomes an error with a sentence. One that is
// the question's fault is marked `refused`, and may name a `field`.

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function send(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server cannot be reached. Is wordgrid serve still running?");
  });
  if (response.ok) return response;
  if (response.status === 413) {
    throw Object.assign(new Error("That is too much text to send."), { refused: true });
  }
  // A proxy answers with a page of its own when the server behind it is down.
  /** @type {Partial<Reply.Refusal>} */
  const { detail, field, choice } = (await response.json().catch(() => null)) ?? {};
  if (typeof detail === "string") {
    throw Object.assign(new Error(detail), { field, choice, refused: response.status === 422 });
  }
  throw new Error(`The server is not answering (status ${response.status}).`);
}

/** @param {Response} response */
const parsed = (response) =>
  response.json().catch(() => {
    throw new Error("The answer did not come from wordgrid, or was cut short.");
  });

/**
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
const posting = (body, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

/**
 * @template {keyof Reply.ToPost} Route
 * @param {Route} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply.ToPost[Route]>}
 */
export const post = (path, body, signal) => send(path, posting(body, signal)).then(parsed);

/**
 * @template {keyof Reply.ToUpload} Route
 * @param {`${Route}?${string}`} path
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply.ToUpload[Route]>}
 */
export const upload = (path, file, signal) =>
  send(path, { method: "POST", body: file, signal }).then(parsed);

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function download(path, body, signal) {
  const response = await send(path, posting(body, signal));
  return response.blob();
}
