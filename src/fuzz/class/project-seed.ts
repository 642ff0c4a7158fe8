/** The seed of the project's own copy of fast-check. Only Node can find that copy: see node/adapter/project-seed.ts. */
export function projectSeed(): number | undefined {
  return undefined;
}
