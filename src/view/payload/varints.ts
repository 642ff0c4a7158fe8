// Whole numbers of either sign, in fewer bytes the nearer they are to zero.

export class VarintWriter {
  private buffer = new Uint8Array(1024);
  private size = 0;

  /** Any 32-bit integer. */
  write(value: number): void {
    if (this.size + 5 > this.buffer.length) {
      const larger = new Uint8Array(2 * this.buffer.length);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.buffer[this.size++] = rest | 0x80;
    this.buffer[this.size++] = rest;
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }
}

export class VarintReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }
}
