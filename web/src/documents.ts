/** Opening and saving. */

import { complain, Refusal, tryEdit } from "./api";
import { select } from "./store";

/** Post a key, and if the server must run the user's code for it, ask first. */
async function withConsent(path: string, key: string): Promise<boolean> {
  try {
    await tryEdit(path, { key }).catch(async (error) => {
      if (!(error instanceof Refusal && error.consent && confirm(error.message))) throw error;
      await tryEdit(path, { key, run_code: true });
    });
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

export async function openDocument(key: string) {
  if (await withConsent("documents/open", key)) select([]);
}

/** Give the open network the task of an experiment or run, by its key in the `Listing`. */
export const chooseTask = (key: string) => withConsent("documents/task", key);
