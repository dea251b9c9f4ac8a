// The shapes that docs/api.md describes.

type Color = "black" | "white";
type Outcome = "win" | "draw" | "loss";

interface Game {
  name: string;
  title: string;
  /** The rules, in a few sentences. */
  description: string;
  built_in: boolean;
  fingerprint: string;
  has_ranks: boolean;
  points: { name: string; x: number; y: number }[];
  lines: string[][];
  rules: {
    pieces: number;
    row: "captures" | "wins";
    "move-limit"?: number;
  };
}

interface Served {
  default: string;
  games: Game[];
  notations: string[];
}

interface Pieces {
  black: string[];
  white: string[];
}

interface Setup extends Pieces {
  black_hand: number;
  white_hand: number;
  turn: Color;
}

interface State extends Setup {
  position: string;
  fen: string | null;
  /** The label of the next move: "5." or "5...". */
  number: string;
  clock: number;
  phase: "placing" | "placing-or-moving" | "moving" | "flying" | "capturing";
  /** The mills that the last move closed. */
  closed: string[][];
  moves: string[];
  result: (Result & ShownResult) | null;
}

interface Result {
  winner: Color | null;
  cause: string;
}

interface ShownResult {
  winner: Color | null;
  /** Who won, and after a colon why. */
  words: string;
}

/** The points of a move, or of the part of one that is made. */
type MovePoints = { from?: string; to?: string; take?: string; second?: string };

/** A starting position and the moves played from it. */
interface Line {
  position: string;
  moves: string[];
}

/** What positions, moves and judged moves all have beside their outcome. */
interface Evaluation {
  plies: number | null;
  /** The rank of a draw, where ranks are stored. */
  rank?: number;
  /** The outcome under the 50-move rule, or null if the tables cannot tell. Absent where the rule cannot change it. */
  fifty_moves?: Outcome | null;
}

/** Phrases for a value. All but the first are absent where there is nothing to say. */
interface Words {
  value: string;
  rank?: string;
  fifty_moves?: string;
}

/** What each side is called, in the middle of a sentence. */
type Sides = Record<Color, string>;

interface Value extends Evaluation {
  value: Outcome;
  /** A game with a move limit has this in place of `plies`. */
  to_capture?: number | null;
}

interface ScoredMove extends Value {
  move: string;
  chance?: number;
  words: Words & { badge: string; replies?: string };
}

interface Answer extends Value {
  best: string | null;
  moves: ScoredMove[];
  line?: string[];
  progress?: false;
  words: Words & { verdict: string };
}

interface JudgedMove extends Evaluation {
  side: Color;
  move: string;
  value: Outcome | "unknown";
  mistake: boolean;
  inaccuracy: boolean;
  words: { value: string; mistake?: string };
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

interface Step {
  move: string;
  number?: string;
  /** The marks and comments after the move, and its illegal variations, as PGN. */
  notes?: string;
  /** Each begins with a move in place of this one. */
  alternatives?: Variation[];
  faults?: Fault[];
}

interface Variation {
  /** The comments before the first move, as PGN. */
  notes?: string;
  steps: Step[];
}

type Tags = [name: string, value: string][];

interface GameTree {
  tags: Tags;
  result: string;
  played: Variation;
}

/** A game as the routes `pgn` and `analyze` take it. */
interface TreeRequest {
  position: string;
  tree: GameTree;
}

interface ReadingOptions {
  first?: string;
  notation?: string;
}

/** What a record leaves open. `option` names the one of the ReadingOptions that settles it, if any does. */
interface Doubt {
  text: string;
  option: string;
  value: string;
}

interface GameRecord extends Line {
  fen: string | null;
  number: string;
  notation: string;
  tree: GameTree & { title: string; doubts: Doubt[] };
}

interface Puzzle {
  position: string;
  kind: "win" | "save";
  task?: string;
  plies: number | null;
}

type TableKind = "depths" | "ranks" | "fifty-moves";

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
