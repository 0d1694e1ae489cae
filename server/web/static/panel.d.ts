// What the conflict panel and the sheet draw. game/conflict_state.py and each ruleset's `sheet_state` are the originals.

type MoveChoice = { label: string; command: string; form?: Hint["form"]; trait?: string };
type MoveOption = {
  verb: string;
  usage: string;
  meaning: string;
  choices: MoveChoice[];
  explanation: string;
  form: (string | Blank)[];
  replaces_question: boolean;
};
type ConflictSide = {
  name: string;
  dice: number;
  parts: { label: string; dice: number; colour: string }[];
  ready: boolean;
  stakes: string;
};
type Chances = { win: number; chances: [string, string]; supposing?: string };
type ConflictState = Received<
  Chances & {
    id: number;
    room: number | null;
    scene: number | null;
    title: string;
    sparring: boolean;
    phase: string;
    events: number;
    waiting: string[];
    seconds: number | null;
    seconds_to_help: number | null;
    helpers: string[];
    sides: ConflictSide[];
    if_all_bid: Chances | null;
    dice: Block[];
    question: Block[];
    winner: string | null;
    headline: string;
    wrote: string;
    result: string[];
    moves: string[];
    options: MoveOption[];
  }
>;

type SheetTrait = {
  name: string;
  attribute: string;
  equipment: string | null;
  status: string;
  returns: number | null;
  owner?: string;
  prize?: boolean;
  via?: string;
};
type SheetState = {
  titles?: string[];
  invocations?: number;
  name: string;
  ruleset: string;
  retired: boolean;
  own: boolean;
  screen: Block[];
  traits?: SheetTrait[];
  attribute_names?: Record<string, string>;
  notes?: string[];
  returns?: number | null;
  /** The choices that are open to this sheet, by the name of the blank that they fill. */
  blanks?: Record<string, string[]>;
};

type PanelState = {
  room: Room;
  conflicts: { shown: ConflictState | null; others: ConflictState[] };
  scenes?: Scenes | null;
  sheet?: SheetState | null;
  clock?: Clock | null;
  starters?: Starters | null;
};
/** `move` and `performMove` go to the conflict on show, and `perform` to wherever the player's focus is. */
type PanelControls = {
  perform: (hint: Hint) => unknown;
  start: (label: string, hint: Hint) => unknown;
  turnTo: (conflict: ConflictState) => unknown;
  move: (command: string) => unknown;
  performMove: (hint: Hint) => unknown;
};
