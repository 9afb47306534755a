// The screenshot that is being checked, kept through a reload. Its file is too large for
// localStorage and goes to IndexedDB. What was read and corrected is small, and is saved at once.

import { keep, load, scoped } from "./local.js";

const KEY = scoped("picture-1");

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {<T>(use: (files: IDBObjectStore) => IDBRequest<T>) => Promise<T>} */
async function withFiles(use) {
  const opening = indexedDB.open("tilefall", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  try {
    return await resultOf(use(database.transaction("files", "readwrite").objectStore("files")));
  } finally {
    database.close();
  }
}

/**
 * Stored as bytes, since Safari's private windows cannot store a Blob.
 * @type {(id: string, file: Blob) => Promise<unknown>}
 */
export async function savePictureFile(id, file) {
  const stored = { id, type: file.type, bytes: await file.arrayBuffer() };
  return withFiles((files) => files.put(stored, KEY));
}

/** @type {(picture: Picture, isOpen: boolean) => void} */
export function savePicture(picture, isOpen) {
  keep(KEY, { picture, isOpen });
}

export function forgetPicture() {
  keep(KEY, null);
  return withFiles((files) => files.delete(KEY));
}

/** @returns {Promise<{picture: Picture, isOpen: boolean, file: Blob} | null>} */
export async function savedPicture() {
  const saved = load(KEY);
  if (!saved?.picture) return null;
  const stored = await withFiles((files) => files.get(KEY));
  if (stored?.id !== saved.picture.id) return null;
  return { ...saved, file: new Blob([stored.bytes], { type: stored.type }) };
}
