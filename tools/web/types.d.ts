// The shapes that docs/api.md describes.

type Color = "black" | "white";
type Outcome = "win" | "draw" | "loss";

interface Game {
  name: string;
  title: string;
  built_in: boolean;
  fingerprint: string;
  has_ranks: boolean;
  points: { name: string; x: number; y: number }[];
  lines: string[][];
  rules: {
    pieces: number;
    row: "captures" | "wins";
    flying: number;
    "all-in-mills": "take-any" | "take-none" | "no-capture";
    "take-from-mills": boolean;
    "double-mill": "takes-one" | "takes-two";
    "move-limit"?: number;
    blocked: "loses" | "draws";
    "full-board": "blocks" | "draws";
    "move-with-hand": boolean;
  };
}

interface Served {
  default: string;
  games: Game[];
  notations: string[];
}

interface Stones {
  black: string[];
  white: string[];
}

interface Setup extends Stones {
  black_hand: number;
  white_hand: number;
  turn: Color;
}

interface State extends Setup {
  position: string;
  fen: string | null;
  clock: number;
  captures_pending: number;
  phase: "placing" | "placing-or-moving" | "moving" | "flying" | "capturing";
  /** The mills that the move before closed. */
  closed: string[][];
  moves: string[];
  result: Result | null;
}

interface Result {
  winner: Color | null;
  cause:
    "two-pieces" | "row" | "blocked" | "full-board" | "move-limit" | "repetition" | "resignation" | "record";
}

/** A starting position and the moves played from it. */
interface Line {
  position: string;
  moves: string[];
}

/** Of a draw, where ranks are stored. */
interface Ranked {
  rank?: number;
  ending?: [own: number, other: number] | null;
}

/** The outcome under the 50-move rule, or null if the tables cannot tell. Absent where the rule cannot change it. */
interface Timed {
  fifty_moves?: Outcome | null;
}

/** What each side is called, in the middle of a sentence. */
type Sides = Record<Color, string>;

interface Value extends Ranked, Timed {
  value: Outcome;
  plies: number | null;
  /** Under a move limit, in place of `plies`. */
  to_capture?: number | null;
}

interface Try {
  replies: number;
  losing_replies: number;
  chance: number;
}

interface ScoredMove extends Value, Partial<Try> {
  move: string;
}

interface Answer extends Value {
  position: string;
  best: string | null;
  moves: ScoredMove[];
  line?: string[];
  progress?: false;
}

interface JudgedMove extends Ranked, Timed {
  ply: number;
  side: Color;
  move: string;
  value: Outcome | "unknown";
  plies: number | null;
  best: string | null;
  mistake: boolean;
  inaccuracy: boolean;
  best_try?: Try;
}

interface Analysis {
  moves: JudgedMove[];
  decisive: number | null;
  verdict: string;
  missing: Failure | null;
}

/** A variation that is not legal. */
interface Fault {
  text: string;
  error: string;
}

/** Notes are PGN. */
interface Variation {
  notes?: string;
  steps: { move: string; number?: string; notes?: string; alternatives?: Variation[]; faults?: Fault[] }[];
}

type Tags = [name: string, value: string][];

interface ReadingOptions {
  first?: string;
  notation?: string;
}

/** `option` may name one of the ReadingOptions. */
interface Doubt {
  text: string;
  option: string;
  value: string;
}

interface GameRecord extends Line {
  fen: string | null;
  notation: string;
  tree: { title: string; tags: Tags; result: string; played: Variation; doubts: Doubt[] };
}

interface Puzzle {
  position: string;
  kind: "win" | "save";
  plies: number | null;
}

type Want = "depths" | "ranks" | "fifty-moves";

interface Remedy {
  command: string;
  cost: string;
}

interface Failure extends Partial<Remedy> {
  kind: "input" | "missing" | "damaged" | "system";
  error: string;
  /** The ways in which a game can be read, if there are several. */
  choices?: Doubt[];
}

interface Subspace {
  mover: number;
  other: number;
  mover_hand: number;
  other_hand: number;
  positions: number;
  wins: number;
  losses: number;
  draws: number;
  longest_win: number | null;
  longest_win_example: string | null;
  depths: boolean;
  histogram: { value: Outcome; plies: number; positions: number }[];
  ranks?: unknown[];
}

interface Statistics {
  subspaces: Subspace[];
  missing: Failure | null;
}
