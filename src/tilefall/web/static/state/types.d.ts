// The page's one state, and the types of its parts. Only the type checker reads this file.

/** Everything that the page shows is drawn from this. Nothing in it is changed in place. */
interface State {
  menu: Menu;
  /** What the player has done, and what the solver has found. It is saved at each change. */
  game: Game | null;
  /** The rules' account of `game`. The two only ever change together. */
  position: Position | null;
  /** The steps that led to `position`, or none if it did not come by a move. */
  steps: Step[];
  /** The index of the step that is being animated, or null once the tiles are at rest. */
  step: number | null;
  hand: Hand;
  /** What the player has asked of the solver. */
  solver: "off" | "hint" | "step" | "solve";
  /** The seconds for each search, while "Search longer" runs. */
  longerSeconds: number | null;
  /** Why the last search for this position failed. No other starts by itself. */
  searchFailure: string | null;
  /** Whether the search in progress has taken much longer than it should. */
  isSlow: boolean;
  /** Whether the player is about to mark the move that they really made in another app. */
  isMarking: boolean;
  /** It takes the place of the status line until the next change. */
  message: Message | null;
  /** For a screen reader. */
  announcement: string;

  dialog: "new" | "more" | null;
  tab: Tab;
  /** It takes the place of the open dialog's status line until the next command. */
  dialogMessage: Message | null;
  /** The number field that is being typed in, and its value before that. */
  typing: { field: string; before: number | null } | null;
  generator: { rules: string; size: string; level: string };
  paste: { text: string; rules: string };
  /** The rules of the chosen puzzle of the day. */
  daily: string;
  recent: { rows: RecentRow[]; chosen: string | null };
  picture: Picture | null;
  /** The picture itself, which is stored apart from what was read in it. */
  image: HTMLImageElement | null;
  levelSet: LevelSet;
  /** The name of the color to paint with, or "" for the eraser. */
  brush: string;
  paintCursor: Cell;
  analysis: Analysis | null;
  /** The board, by its checksum, for which the designer has asked for a longer analysis. */
  reanalysis: { board: number; seconds: number } | null;

  /** Whether the browser had room for each, at the last try. */
  saved: { game: boolean; levelSet: boolean };
  /** Whether the browser has promised not to delete its storage. */
  isPersistent: boolean;
  /** The state of the site's copy for use offline. A server's page has none. */
  offline: OfflineCopy | null;
  /** What the page is waiting for, by who waits. */
  waits: Record<string, Wait | null>;
}

type Tab = "picture" | "today" | "generate" | "paste" | "paint" | "recent";
type OfflineCopy = "saving" | "ready" | "failed";
type Tone = "" | "quiet" | "busy" | "yes" | "no" | "unknown" | "won" | "over" | "error" | "refused";

interface Wait {
  text: string;
  /** How much is done, from 0 to 1. */
  share?: number;
}

interface Message {
  text: string;
  tone: Tone;
  offers?: Offer[];
  /** A text that the clipboard would not take, to be copied by hand. */
  toCopy?: string;
}

/** A button that goes with a message. */
interface Offer {
  label: string;
  command: string;
  value?: string | number;
}

interface Hand {
  /** The keyboard's cell. */
  cursor: Cell;
  pointed: Cell | null;
  /** The tile that waits for a direction. */
  held: Cell | null;
}

// Boards and moves

/** From the left and from the bottom, both from 0. */
type Cell = [x: number, y: number];
type Size = [width: number, height: number];
type Direction = "left" | "right" | "up" | "down";
type Move = [x: number, y: number, direction?: Direction];
/** Columns from the left, each from the bottom up. Null is an empty cell. */
type Grid = (string | null)[][];

interface Board {
  columns: string[][];
  height: number;
  rules: string;
  name: string;
  /** A puzzle's target, and whether it asks for exactly that many moves. */
  moves: number | null;
  exact: boolean;
}

/** How a color looks. */
interface Style {
  color: string;
  /** The word for what is seen, such as "red" for the color "a". */
  name: string;
  fill: string;
  edge: string;
  ink: string;
  shape: [number, number][];
  letter: string;
  /** The tile as cut from a screenshot. */
  picture?: string;
}

interface Step {
  kind: "swap" | "remove" | "fall" | "close";
  before: Grid;
  cells: Cell[];
  moved: [from: Cell, to: Cell][];
}

// Games

interface Game {
  id: string;
  boards: Board[];
  /** Of the board in play. */
  index: number;
  /** By a board's index. A board that has not been touched has none. */
  levels: Record<number, Level>;
  /** When it was last saved. Of two tabs' copies, the later one counts. */
  touched: number;
  /** It is one board that came from elsewhere, so it may be dropped to make room. */
  spare?: boolean;
  /** It is shown move by move. */
  following?: boolean;
  /** It came by a link for playtesters, so the solver is hidden. */
  playtest?: boolean;
  /** From a screenshot: the game's name, and by color the picture of a tile. */
  title?: string;
  tiles?: Record<string, string>;
  /** From Paint: the colors as they looked there. */
  styles?: Style[];
}

/** Moves, and how many of them are not undone. */
interface Line {
  moves: Move[];
  played: number;
}

/**
 * Where a move of the player's game came from:
 * "own" is theirs, "hint" was marked for them, and "solver" was watched before they played on.
 * In Move by move, "followed" is the solver's, and "marked" one that they made in its place.
 */
type Origin = "own" | "hint" | "solver" | "followed" | "marked";

/** Which line to follow where the best one leaves tiles or misses the target. */
type Aim = "best" | "clearing";

/** The play on one board. `moves` and `played` are the player's game. */
interface Level extends Line {
  /** One for each move. */
  origins: Origin[];
  won: boolean;
  /** The best game that the player has finished without the solver's moves. */
  finished: Move[] | null;
  /** The line that a new move cut the most from, and how many moves it lost. */
  replaced: { moves: Move[]; origins: Origin[]; lost: number } | null;
  /** What Solve and Step have played after the player's moves. It leaves those alone. */
  watched: Line | null;
  /** All that the solver has found on this board. solving/record.py reads it. */
  record: Finding[];
  aim: Aim;
  /** In a playtest, how often the player went back. */
  counts?: { undos?: number; restarts?: number };
}

interface Finding {
  played: Move[];
  rest: Move[] | null;
  aim: Aim;
  seconds: number;
  proven?: boolean;
  lower_bound?: number | null;
}

/** See position.py. */
interface Position {
  title: string;
  briefing: string;
  directions: Direction[];
  isPuzzle: boolean;
  target: { moves: number; exact: boolean } | null;
  columns: string[][];
  height: number;
  styles: Style[];
  score: number | null;
  tilesLeft: number;
  choices: Choice[];
  steps: Step[];
  ending: string | null;
  won: boolean;
  isOwnBest: boolean;
  aheadWords: string[];
  endsAhead: boolean;
  /** Each is null until the record has the searches that it needs. */
  advice: Advice | null;
  review: { text: string; costliest: number | null } | null;
}

interface Choice {
  move: Move;
  cells: Cell[];
  points: number | null;
}

/** See solver.py. */
interface Advice {
  text: string;
  tone: Tone;
  aim: Aim;
  /** The whole game from its first move, or none if no line is to be followed. */
  moves: Move[];
  words: string[];
  others: { label: string; aim: Aim }[];
  undos: number | null;
  /** Whether it was also searched if the board can be cleared. */
  isComplete: boolean;
  longer: number | null;
}

interface RecentRow {
  game: Game;
  isRemoved: boolean;
  /** Of the player's own result, once the rules have sent it. */
  position: Position | null;
}

/** See `opening` in boards.py. */
interface Menu {
  rules: Record<string, RuleSet>;
  brushes: Style[];
  daily: string[];
  maxSide: number;
  maxMoves: number;
  /** The page's own, from the command line or built into the site. */
  boards: Board[];
  whySlow: string;
}

interface RuleSet {
  title: string;
  instructions: string;
  puzzle: boolean;
  /** Whether a level may state a number of moves. */
  countsMoves: boolean;
  sizes: Size[];
  size: Size;
  usualSize: Size;
  levels: Record<string, [colors: number, moves: number | null]>;
  changeable: boolean;
}

// Painting

interface Painting {
  /** A color by "x,y", also outside the size. */
  tiles: Record<string, string>;
  width: number;
  height: number;
  /** Whether the designer chose the size. */
  sized: boolean;
  rules: string;
  name: string;
  moves: number | null;
  exact: boolean;
  /** The colors that it came with, from a file or a game. */
  styles: Style[];
  /** The designer's own keys from its file. See own_keys.py. */
  keys?: string | null;
}

interface LevelSet {
  /** The whole set after each change, the oldest first. Unchanged paintings are shared. */
  history: Painting[][];
  /** The place in `history`. */
  at: number;
  /** The index of the level on the canvas. */
  shown: number;
  /** Changes in a row with the same gesture, such as a stroke, are undone as one. */
  gesture: string | null;
  /** The checksum of the set as it was last downloaded whole. */
  downloaded: number | null;
  /** As a game's. */
  touched: number;
}

interface Analysis {
  /** What the footer shows. */
  headline: Message;
  lines: string[];
  longer: number | null;
}

// Pictures

/** In the picture's pixels. */
type Box = [left: number, top: number, width: number, height: number];

interface PictureGrid {
  box: Box;
  size: Size;
}

interface Picture {
  id: string;
  size: Size;
  /** The games that it may show, the likeliest first, and the index of the player's choice. */
  games: { title: string; rules: string }[] | null;
  game: number | null;
  changes: string;
  colors: number | null;
  moveLimit: number | null;
  /** As the player has set it. Without one, the reader finds it. */
  grid: PictureGrid | null;
  /** While an edge is dragged. */
  dragged: Box | null;
  /** The last request that was answered, as JSON, with its reading or its failure. */
  answered: string | null;
  reading: Reading | null;
  failure: string | null;
  /** A point of the picture keeps its meaning under any grid. */
  corrections: { point: [number, number]; color: string | null }[];
  /** The doubts that the player has confirmed: their texts, and cells as "x,y". */
  agreed: string[];
  isAdjusting: boolean;
  showsWhole: boolean;
}

/** See picture.py. */
interface Reading {
  columns: Grid;
  height: number;
  styles: Style[];
  box: Box;
  doubts: string[];
  doubtful: Cell[];
}

// Commands

interface Command {
  /** `value` is a field's text, a chosen file, or a button's `data-value`. */
  run(value: any): unknown;
  /** Its buttons are disabled, and its keys do nothing, unless this holds. */
  enabled?(state: State): boolean;
  /** By where they work. "Mod" is Ctrl or Command. */
  keys?: Partial<Record<KeyScope, string[]>>;
  /** Whether a double tap runs it twice. */
  repeatable?: boolean;
}

type KeyScope = "play" | "guide" | "marking" | "paint";

/** What a transport tells the page as it works. */
interface TransportListener {
  wait(owner: string, wait: Wait | null): void;
  offline(copy: OfflineCopy): void;
}
