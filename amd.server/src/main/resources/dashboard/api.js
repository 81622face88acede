// The REST calls. The token lasts as long as the tab, and is never a cookie.
import { h } from "./dom.js";

export const session = {
  caller: null,
  get token() {
    return sessionStorage.getItem("token");
  },
  set token(secret) {
    if (secret) sessionStorage.setItem("token", secret);
    else sessionStorage.removeItem("token");
  },
  may(role) {
    const roles = ["scan", "analyst", "administrator"];
    return roles.indexOf(this.caller?.role) >= roles.indexOf(role);
  },
};

export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** A query of the parameters that have a value. */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

async function send(method, path, body) {
  const headers = { Authorization: `Bearer ${session.token}` };
  const answer = await fetch(`v1/${path}`, { method, headers, body }).catch(() => {
    throw new Refusal(0, "the server cannot be reached");
  });
  if (answer.ok) return answer;
  const problem = await answer.json().catch(() => ({}));
  if (answer.status === 401 && session.caller) dispatchEvent(new Event("signed-out"));
  throw new Refusal(answer.status, problem.detail ?? `the server answered with the status ${answer.status}`);
}

export async function call(method, path, body) {
  const answer = await send(method, path, body instanceof FormData ? body : JSON.stringify(body));
  return answer.status === 204 ? null : answer.json();
}

export const get = (path) => call("GET", path);

export async function download(path, fileName) {
  const link = URL.createObjectURL(await (await send("GET", path)).blob());
  h("a", { href: link, download: fileName }).click();
  URL.revokeObjectURL(link);
}
