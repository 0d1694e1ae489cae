// What the server sends. game/screen.py, docs/clients.md and server/web/client/panes.py are the originals.

type Blank = { name: string; choices?: string[]; is_someone_here?: boolean };
type Hint = { command: string; meaning: string; form?: (string | Blank)[] };
type Line = {
  type: "line";
  text: string;
  style?: string;
  label?: string;
  colour?: string;
  number?: number;
  scene?: number;
  corrects?: number;
  pane?: string;
};
type Grid = { type: "grid"; columns: string[]; rows: string[][] };
type Faces = { type: "faces"; label: string; faces: number[]; note?: string; colour?: string };
type Block = Line | Grid | Faces | (Hint & { type: "hint" });

/** A message, with the `performance.now()` at which it came. */
type Received<T> = T & { received: number };
type Clock = Received<{ now: number; speed: number }>;
type Room = {
  id: number;
  name: string;
  you: string;
  ruleset: string | null;
  exits: string[];
  locked: string[];
  partners: string[];
  opponents: string[];
  attributes: string[];
  attribute_names?: Record<string, string>;
  moves: Hint[];
  move_labels: string[];
};
type SceneEntry = { id: number; title: string; members: string[]; unread: number; awaited: boolean; ended: boolean };
type Scenes = { focus: number | null; scenes: SceneEntry[]; invitations: SceneEntry[] };

type Receipt = { id: string; refusal?: string; field?: string; answer?: unknown };
type Values = Record<string, unknown>;
/** Where words go. Scene 0 is the room. */
type Place = { scene: number; room: number };
/** A place, with what it is called, who is there and the name of their draft. */
type NamedPlace = Place & { title: string; character: string; box: string };
/**
 * Something to do that is kept until the game confirms it. `shown` is the player's words, and `box` where they were.
 * It was `begun` and `made` at those values of `Date.now()`.
 */
type ClientRequest = {
  id: string;
  name: string;
  values: Values;
  shown?: string;
  box?: string;
  begun?: number;
  made?: number;
};

type Link = { label: string; view: string; values?: Values };
type Button = {
  label: string;
  hint?: Hint;
  action?: string;
  values?: Values;
  fields?: Field[];
  href?: string;
  tab?: string;
  confirm?: string;
};
type Field = { name: string; label: string; is_long?: boolean; is_optional?: boolean; choices?: string[] };
type Form = {
  action?: string;
  view?: string;
  label: string;
  fields: Field[];
  values?: Values;
  title?: string;
  tab?: string;
};
type Chat = [key: string, latest: number];
type Item = { title: string; about?: string; news?: string; link?: Link; buttons?: Button[]; chat?: Chat };
type Section = {
  heading?: string;
  blocks?: Block[];
  items?: Item[];
  links?: Link[];
  buttons?: Button[];
  forms?: Form[];
};
type View = { title: string; sections: Section[]; back?: Link; chat?: Chat };
type Unread = { counts: Record<string, number>; chats: Record<string, Chat[]>; marks: Record<string, number> };
type Starters = { ruleset: string; buttons: Button[] };
type Way = { name: string; label: string; example: string; has_voices: boolean; has_reminders: boolean };
type StoryPage = {
  lines: Line[];
  has_earlier: boolean;
  has_later: boolean;
  left_off: number;
  draft: string;
  ways: Way[];
  voices: string[];
};
type Offers = { words: string | null; buttons: Button[]; forms: Form[] };
