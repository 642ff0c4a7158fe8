import type { Quaternion, Vector3 } from "../../../serialization/interfaces.js";
import { countNumbers, hasTypographicMinus, INTEGER, joinDecimalCommas, leadingWords, type Word } from "./words.js";

/** An `inst` line. Scale is left out, because paths ignore it. */
export interface ModelPlacement {
  readonly modelId: number;
  readonly line: number;
  /** Absent if the line cannot be read. */
  readonly pose?: Pose;
  /** Vice City's form, with an interior number. */
  readonly hasInterior?: boolean;
  readonly hasDecimalCommas?: boolean;
}

export interface Pose {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

const POSE_NUMBERS = 10;

export function readPlacementLine(text: string, line: number): ModelPlacement | undefined {
  const words = leadingWords(text);
  if (!INTEGER.test(words[0]?.text ?? "")) return undefined;
  const modelId = Number(words[0].text);
  const plain = words.slice(2, 2 + countNumbers(words, 2));
  const joined = plain.length > POSE_NUMBERS ? joinDecimalCommas(text, plain, () => true) : undefined;
  const hasDecimalCommas = joined !== undefined && joined.length >= POSE_NUMBERS;
  const fields = hasDecimalCommas ? joined : plain;
  if (fields.length < POSE_NUMBERS || fields.some((word) => isUnreadable(text, word))) return { modelId, line };
  const numbers = fields.map((word) => Number(word.text));
  // An eleventh number is Vice City's form, unless it can only be trailing text.
  const hasInterior = numbers.length > POSE_NUMBERS && (isUnit(numbers.slice(7, 11)) || !isUnit(numbers.slice(6, 10)));
  const [x, y, z, , , , qx, qy, qz, qw] = hasInterior ? numbers.slice(1) : numbers;
  const pose = { position: { x, y, z }, rotation: { x: qx, y: qy, z: qz, w: qw } };
  return { modelId, line, pose, hasInterior, hasDecimalCommas };
}

/** From the model's space to the world. The games turn by the conjugate of the quaternion, in its axis-angle form. */
export function transformOf({ position, rotation }: Pose): (point: Vector3) => Vector3 {
  const length = Math.hypot(rotation.x, rotation.y, rotation.z);
  const angle = length === 0 ? 0 : -2 * Math.acos(Math.max(-1, Math.min(1, rotation.w)));
  const [ax, ay, az] = [rotation.x, rotation.y, rotation.z].map((part) => part / (length || 1));
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return ({ x, y, z }) => {
    const along = (ax * x + ay * y + az * z) * (1 - cos);
    return {
      x: position.x + x * cos + (ay * z - az * y) * sin + ax * along,
      y: position.y + y * cos + (az * x - ax * z) * sin + ay * along,
      z: position.z + z * cos + (ax * y - ay * x) * sin + az * along,
    };
  };
}

function isUnreadable(text: string, word: Word): boolean {
  return !Number.isFinite(Math.fround(Number(word.text))) || hasTypographicMinus(text, word);
}

function isUnit(quaternion: number[]): boolean {
  return Math.abs(Math.hypot(...quaternion) - 1) < 0.01;
}
