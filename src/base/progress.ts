/** Called during long work, last of all with `done` equal to `total`. */
export type Progress = (done: number, total: number) => void;
