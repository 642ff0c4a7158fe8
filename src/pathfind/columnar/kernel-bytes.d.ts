// The build assembles kernel.wat into this.
export const KERNEL_BYTES: Uint8Array<ArrayBuffer>;
