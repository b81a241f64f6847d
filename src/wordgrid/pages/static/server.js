// Asking the server. Whatever goes wrong becomes an error with a sentence. One that is
// the question's fault is marked `refused`, and may name a `field`.

async function send(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server cannot be reached. Is wordgrid serve still running?");
  });
  if (response.ok) return response;
  if (response.status === 413)
    throw Object.assign(new Error("That is too much text to send."), { refused: true });
  // A proxy answers with a page of its own when the server behind it is down.
  const { detail, field, choice } = (await response.json().catch(() => null)) ?? {};
  if (typeof detail === "string")
    throw Object.assign(new Error(detail), { field, choice, refused: response.status === 422 });
  throw new Error(`The server is not answering (status ${response.status}).`);
}

const parsed = async (pending) =>
  (await pending).json().catch(() => {
    throw new Error("The answer did not come from wordgrid, or was cut short.");
  });

const posting = (body, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

export const post = (path, body, signal) => parsed(send(path, posting(body, signal)));
export const upload = (path, file, signal) =>
  parsed(send(path, { method: "POST", body: file, signal }));
export const download = async (path, body, signal) =>
  (await send(path, posting(body, signal))).blob();
