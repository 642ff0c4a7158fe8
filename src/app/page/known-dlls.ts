// The DLLs that the user has given. They stay in the browser's own storage between visits, where it allows that.

import type { KnownDll } from "../protocol.js";

const [DATABASE, STORE, KEY] = ["pathpack", "files", "dlls"];

export interface KnownDlls {
  readonly dlls: readonly KnownDll[];
  /** False where they last only as long as this page is open. */
  readonly areKept: boolean;
}

let known: Promise<KnownDlls> | undefined;

export function knownDlls(): Promise<KnownDlls> {
  known ??= inStore<KnownDll[] | undefined>((store) => store.get(KEY)).then(
    (dlls = []) => ({ dlls, areKept: true }),
    () => ({ dlls: [], areKept: false }),
  );
  return known;
}

export function keepDlls(dlls: readonly KnownDll[]): Promise<KnownDlls> {
  known = inStore((store) => (dlls.length > 0 ? store.put(dlls, KEY) : store.delete(KEY))).then(
    () => ({ dlls, areKept: true }),
    () => ({ dlls, areKept: false }),
  );
  return known;
}

/** A new copy of an assembly counts as the one that the game loads, unless its file is older or it is given as earlier. */
export function withDllsAdded(old: readonly KnownDll[], added: readonly KnownDll[], areEarlier: boolean): KnownDll[] {
  const firstOf = (dlls: readonly KnownDll[], { assembly }: KnownDll) => dlls.find((dll) => dll.assembly === assembly);
  const leads = (dll: KnownDll): boolean =>
    !areEarlier && (firstOf(added, dll)?.modified ?? 0) >= (firstOf(old, dll)?.modified ?? 0);
  const all = [...added.filter(leads), ...old, ...added.filter((dll) => !leads(dll))];
  // Only one game is installed, and an earlier one is of no use.
  return all.filter(
    (dll, at) =>
      all.findIndex(({ path, assembly }) => path === dll.path || (assembly === "Game" && assembly === dll.assembly)) ===
      at,
  );
}

function inStore<Result>(use: (store: IDBObjectStore) => IDBRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORE, "readwrite");
        const request = use(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}
