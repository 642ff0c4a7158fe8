export function baseName(path: string): string {
  return path.slice(lastSlash(path) + 1);
}

export function lastSlash(path: string): number {
  return Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));
}
