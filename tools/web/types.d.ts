// The API's shapes as global names, and the shapes that only the page uses.

type Analysis = import("../../bindings/js/src/api.js").Analysis;
type Answer = import("../../bindings/js/src/api.js").Answer;
type Color = import("../../bindings/js/src/api.js").Color;
type Doubt = import("../../bindings/js/src/api.js").Doubt;
type Failure = import("../../bindings/js/src/api.js").Failure;
type Game = import("../../bindings/js/src/api.js").Game;
type GameRecord = import("../../bindings/js/src/api.js").GameRecord;
type GameTree = import("../../bindings/js/src/api.js").GameTree;
type JudgedMove = import("../../bindings/js/src/api.js").JudgedMove;
type Outcome = import("../../bindings/js/src/api.js").Outcome;
type Pieces = import("../../bindings/js/src/api.js").Pieces;
type Remedy = import("../../bindings/js/src/api.js").Remedy;
type Result = import("../../bindings/js/src/api.js").Result;
type ScoredMove = import("../../bindings/js/src/api.js").ScoredMove;
type Setup = import("../../bindings/js/src/api.js").Setup;
type ShownResult = import("../../bindings/js/src/api.js").ShownResult;
type State = import("../../bindings/js/src/api.js").State;
type Step = import("../../bindings/js/src/api.js").Step;
type Tags = import("../../bindings/js/src/api.js").Tags;
type Variation = import("../../bindings/js/src/api.js").Variation;

interface Served {
  default: string;
  games: Game[];
  notations: string[];
}

/** The points of a move, or of the part of one that is made. */
type MovePoints = { from?: string; to?: string; take?: string; second?: string };

/** A starting position and the moves played from it. */
interface Line {
  position: string;
  moves: string[];
}

/** What each side is called, in the middle of a sentence. */
type Sides = Record<Color, string>;

/** A game as the routes `pgn` and `analyze` take it. */
interface TreeRequest {
  position: string;
  tree: GameTree;
}

interface ReadingOptions {
  first?: string;
  notation?: string;
}

interface Puzzle {
  position: string;
  kind: "win" | "save";
  task?: string;
  /** The solution and, in a win of known length, perfect play to the end. */
  line?: string[];
  plies: number | null;
}

type TableKind = "depths" | "ranks" | "fifty-moves";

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
