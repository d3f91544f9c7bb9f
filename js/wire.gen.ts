// Generated from the Go types by `make generate`. Do not edit.

/** Lang is one of the catalogue's languages. */
export type Lang = "en" | "pt";

/** Phrase is one string in every language. Phrases are stored and sent whole, so each reader picks their own language. */
export interface Phrase {
  en: string;
  pt: string;
}

/** Edit is one change that an agent reported making. Replaying a file's edits on its old bytes tells whether the agent alone explains the new ones. At most one of Content, Replace and Patch is set. With none, and no Delete or MoveTo, the agent named the file and nothing more, which explains nothing. */
export interface Edit {
  /** Path is absolute. */
  path: string;
  content?: string;
  replace?: Replacement;
  /** Patch holds unified-diff hunks; file headers are optional. */
  patch?: string;
  delete?: boolean;
  /** MoveTo is the absolute path that the file has after the edit. */
  moveTo?: string;
}

/** Replacement swaps the first occurrence of Old, or all of them, for New. */
export interface Replacement {
  old: string;
  new: string;
  all?: boolean;
}

/** Changes is what differed in the project across a request's turn. */
export interface Changes {
  files?: FileChange[];
  /** Uncaptured names files that changed, or that the agent reported editing, with no copy to go back to: ignored, too large or unreadable. */
  uncaptured?: string[];
  /** Doubt says why even reported edits may be mixed with someone else's. */
  doubt?: Phrase;
}

/** ChangeKind says what happened to a file. */
export type ChangeKind = "added" | "modified" | "deleted";

/** FileChange is one changed file, with its path from the project root. */
export interface FileChange {
  path: string;
  kind: ChangeKind;
  added: number;
  removed: number;
  binary?: boolean;
  /** Explained says that the whole change is surely the agent's, Yours that it is surely not, and Mixed that the file holds the work of both. With none of the three it is in doubt. */
  explained: boolean;
  yours?: boolean;
  mixed?: boolean;
  /** Likely says that a mixed or doubtful file probably holds work of the agent's. */
  likely?: boolean;
  /** Partial says that an undo takes back only the agent's part of the file. */
  partial?: boolean;
  /** Why says why the change is not surely the agent's. */
  why?: Phrase;
  undone?: boolean;
}

/** FileDiff is the start of one file's change, as a unified diff to show. A binary file has none. */
export interface FileDiff {
  patch: string;
  /** MoreLines counts the lines of the diff that Patch leaves out. */
  moreLines: number;
}

/** Reversal is the result of an undo or a redo. */
export interface Reversal {
  /** Written names the files put back. */
  written?: string[];
  /** NeedsChoice says that some files are mixed or in doubt; then nothing was written, and the user is asked which to take. */
  needsChoice?: boolean;
  /** Left names files that still hold work that is, or may be, the agent's. */
  left?: string[];
  /** Yours names files in which the user's own saves stay. */
  yours?: string[];
  /** Outside names files outside the project that the agent edited. */
  outside?: string[];
  /** Uncaptured names changed files that no undo can take. */
  uncaptured?: string[];
  /** Saved is the folder with plain copies of the files that were replaced. */
  saved?: string;
  /** Conflicts names files whose later edits clash; then nothing was written. */
  conflicts?: string[];
  /** Clash is the request that causes the first of the conflicts, if one does. */
  clash?: Clash;
  /** HeadMoved says that git's HEAD differs from the turn's; then nothing was written, and the user is asked to confirm. */
  headMoved?: boolean;
}

/** Clash is a request that stands in the way of an undo or a redo. */
export interface Clash {
  id: string;
  text: string;
  /** Undone says that it has to be redone first. Otherwise it has to be undone first. */
  undone?: boolean;
}

/** Conversation is an agent conversation that is open in a terminal. */
export interface Conversation {
  /** ID starts with the agent's name and a dash, and stays the same for as long as the conversation is open. */
  id: string;
  /** Agent is "claude", "codex", "opencode", "kilo", "pi", "copilot", or "mcp" for an agent that pulls. */
  agent: string;
  name: string;
  cwd: string;
  version?: string;
  status: Status;
  /** LastPrompt, cut to one short line, and Started tell two conversations of one agent apart. Either may be unknown. */
  lastPrompt?: string;
  started?: string;
  /** Problem says why the conversation cannot be reached, and the remedy. */
  problem?: Phrase;
  /** Unsure says that we cannot tell whether this is the conversation on screen, so it is never chosen unasked. */
  unsure?: boolean;
  canCancel?: boolean;
  /** PartlySeen says that a turn may take steps, or wait for an approval, with no sign to us. */
  partlySeen?: boolean;
}

/** Status says whether a conversation can take a request now. */
export type Status = "idle" | "busy" | "needs-you";

/** Coverage is what an undo of the next request would cover. */
export interface Coverage {
  /** NoUndo says why it could not be undone at all. */
  noUndo?: Phrase;
  /** Gaps each name some files of which no copy is kept, and say why. */
  gaps?: Phrase[];
}

/** DirectEdit is what a request holds that we wrote ourselves, with no agent. The request's text says the same in words that an agent could act on. */
export interface DirectEdit {
  kind: EditKind;
  /** Place is the line that was rewritten. */
  place: Place;
  /** From and To are the text or the style before and after, as the card shows them. Either may be empty. */
  from: string;
  to: string;
  check: CheckState;
}

/** EditKind says what a direct edit changes. It also names the tab in which one is typed. */
export type EditKind = "text" | "style";

/** CheckState says whether the page was seen to show a direct edit. */
export type CheckState = "pending" | "shown" | "unchecked" | "taken-back";

/** Expected is what the picked element must show after a direct edit. It has the field of its kind. */
export interface Expected {
  kind: EditKind;
  text?: ExpectedText;
  style?: ExpectedStyle;
}

/** ExpectedText describes a text node. */
export interface ExpectedText {
  /** Pieces are its words in order. Between two pieces stands a value that the app fills in. */
  pieces: string[];
  /** Index and Was are those of the ShownText that was retyped. */
  index: number;
  was: number;
}

/** ExpectedStyle describes an element's look. */
export interface ExpectedStyle {
  /** Values are CSS values by property. */
  values?: Record<string, string>;
  /** Has and Lacks are class names. */
  has?: string[];
  lacks?: string[];
}

/** TypedEdit is what is typed in the Text or the Style tab, and not yet written. */
export interface TypedEdit {
  text: string;
  /** About tells what it was typed for from anything else. */
  about: string;
  /** Key is to an edit what Unsent.Key is to a draft. */
  key?: string;
}

/** Draft is what the user gives for one request. */
export interface Draft {
  origin: string;
  /** Tab names the browser's tab in which it was typed. */
  tab?: string;
  text: string;
  pickId?: string;
  all?: boolean;
  pictures?: Picture[];
  replyTo?: string;
}

/** Unsent is all that the user has typed in one tab and not sent. The tab's panel owns it, and the daemon keeps a copy for after a reload. */
export interface Unsent extends Draft {
  /** Key is the key that the draft will be submitted with. Once a request has it, the draft counts as sent. */
  key?: string;
  /** Outlined says that the pick is of the elements that the page outlines, and not of the ones before. */
  outlined?: boolean;
  /** About tells the elements that the text was typed for from others. */
  about?: string;
  /** Missed are the keys that the page caught during a reload. */
  missed?: Missed;
  /** TypingOn is the id of the request on whose card the user last typed, unless they have opened the box since. */
  typingOn?: string;
  /** Editing names the box's open tab, unless that is Ask. */
  editing?: EditKind;
  /** Edits holds what is typed in those tabs, by kind. */
  edits?: Record<string, TypedEdit>;
  /** Fields holds what is typed on cards and in the list of notes, by the id of the request or the note. */
  fields?: Record<string, Field>;
  /** NoteList says how the tab shows the app's notes. */
  noteList?: NoteList;
  /** LetsAgentLook is the switch that lets an agent look at the tab while no request from it is running. */
  letsAgentLook?: boolean;
}

/** NoteList is a way of showing the notes. With none, they are folded into one line. */
export type NoteList = "open" | "hidden";

/** Field is what is typed outside the box: a correction of a note or of a waiting request, a reply to a request that has left, or a new note about the whole page. */
export interface Field {
  text: string;
  /** Pictures are a note's references. */
  pictures?: Picture[];
  /** Key is to a reply what Unsent.Key is to a draft. */
  key?: string;
  /** Untouched marks a correction that still has the request's own words. */
  untouched?: boolean;
}

/** Missed are words that belong in a field, and that only the user can add to it. */
export interface Missed {
  /** Request is the id of the card's request, and empty for the box. */
  request?: string;
  /** At is where in the field's text they belong. */
  at: number;
  text: string;
}

/** Left is what a tab that has gone left unsent, in its request box or on one card. */
export interface Left {
  tab: string;
  /** Request is the id of the card's request, and empty for the box. */
  request?: string;
  text: string;
  pictures?: Picture[];
}

/** Findings is what a search of the source found for a pick. */
export interface Findings {
  list?: Finding[];
  /** Partial says that the project was too large to search whole, so even a single match is only a candidate. */
  partial?: boolean;
  /** Sources maps each file with a match to the hash of its text at the search. */
  sources?: Record<string, string>;
}

/** FindingKind says what was looked for. */
export type FindingKind = "text" | "attribute" | "state" | "classes" | "rule" | "tag";

/** Finding holds the lines that match one thing about one element, best first. */
export interface Finding {
  element: number;
  kind: FindingKind;
  /** Index is into the element's Texts or Rules. */
  index: number;
  /** Name is the attribute, or the CSS variable of a rule. */
  name?: string;
  matches: Match[];
  /** More counts the matches left out. */
  more?: number;
  /** Traced says that the matches were reached from the element's tag, and are no guess. */
  traced?: boolean;
  /** Remote says that nothing but equal words ties the matches to the element. */
  remote?: boolean;
}

/** Match is one line of the source, with its text at the time of the search. For a state, the text is the attribute alone. */
export interface Match {
  place: Place;
  text: string;
}

/** Measure is what the picker measured of a pick's elements at one moment. Any script in the page can forge one. */
export interface Measure {
  setting: Setting;
  /** Region is a hash of how the elements and what is round them look. */
  region: number;
  elements: Gauge[];
  faults?: Fault[];
}

/** Gauge is the part of a Measure that is about one element. */
export interface Gauge {
  /** Missing says that the element is not in the page, or cannot be seen. */
  missing?: boolean;
  /** Top is its distance from the top of the window. */
  top: number;
  /** Text is a hash of its words. */
  text: number;
  /** Others are the first few of its other instances. */
  others?: Other[];
  /** At is where the page now says that it is written. A measure from before a change has none. */
  at?: Part;
}

/** Other has hashes of an instance's styles and words. Both are 0 if it could not be read, as under the pointer. */
export interface Other {
  style: number;
  text: number;
}

/** FaultKind is one way in which a page can go wrong. */
export type FaultKind = "covered" | "clipped" | "sideways" | "contrast" | "unnamed" | "unchanged" | "gone" | "others";

/** Fault is something wrong that the picker measured, which may always have been so. */
export interface Fault {
  kind: FaultKind;
  /** Element is the index of the picked element that it is in. */
  element: number;
  /** ID tells it from the others of its kind: a hash of where its node stands or, for contrast, of its colours. */
  id: number;
  /** Amount is in pixels or, for contrast, the ratio. Needed is the ratio that WCAG AA asks of that text. */
  amount?: number;
  needed?: number;
  /** Colours are those of the text and of its ground, such as "#777777". */
  colours?: string[];
  /** Floating says that what covers the element is fixed or sticky, so that scrolling alone can bring it there. */
  floating?: boolean;
  /** CutOff says that a page which is too wide hides the excess, and does not scroll. */
  cutOff?: boolean;
  /** At is the node at fault. For a covered element, that is what covers it. */
  at?: Part;
}

/** Comparison is a pick's elements as they were before a change, and as they are now. */
export interface Comparison {
  /** Before is nil if the page has no measure from the pick. */
  before?: Measure;
  now: Measure;
  /** Used says that the user has clicked or typed in the app since, and Reloaded that the page has lost its state. */
  used?: boolean;
  reloaded?: boolean;
  /** Hovered says that the pointer is on an element, whose styles at rest are therefore not known. */
  hovered?: boolean;
}

/** Flaw is a fault that is new since the pick, as a card shows it. The manual calls it a finding. */
export interface Flaw {
  kind: FaultKind;
  /** Says gives the measurement. It has no page text. */
  says: Phrase;
  /** Place is where the node at fault is written, and Source the hash of that file then. */
  place?: Place;
  source?: string;
  /** Note is the number of the review's note that it is about. */
  note?: number;
  /** PickID, Element and ID let the page find what to outline. */
  pickId: string;
  element: number;
  id?: number;
}

/** Note is one remark of a review. It waits with its app until the review is sent, and is then part of that request. */
export interface Note {
  /** ID is the key that the note was kept with. */
  id: string;
  /** Number stays the same when another note is removed, since one note may name another. */
  number: number;
  text: string;
  /** PickID is empty for a note about the whole page. */
  pickId?: string;
  summaries?: Summary[];
  all?: boolean;
  pictures?: Picture[];
  page: Setting;
  /** OldPicture says that another request changed files between the note's screenshot and its review. */
  oldPicture?: boolean;
  /** Result is set once the review's turn has ended. */
  result?: NoteResult;
  /** PutBack says that the user has made a new note of this one. */
  putBack?: boolean;
}

/** Setting is a page as the user had it: its route, the viewport in CSS pixels, and "light" or "dark". */
export interface Setting {
  route: string;
  width: number;
  height: number;
  colorScheme?: string;
}

/** NoteResult is what a review's turn did about one note. */
export interface NoteResult {
  /** SourceChanged says that the turn changed the lines that the note's elements, texts or styles are written on. */
  sourceChanged?: boolean;
  /** Unchanged says that neither that source nor the elements changed. */
  unchanged?: boolean;
  /** Settled says that there is nothing more to learn from the page. */
  settled?: boolean;
  /** SeenAt is set if the picture of After was drawn at another width or in another theme than the note's. */
  seenAt?: Setting;
  /** Gone says that an element was not there, so After shows its parent. */
  gone?: boolean;
  /** SavedSince says that files were saved between the turn and After. */
  savedSince?: boolean;
}

/** Bookmark is how a page finds a note's elements again. The page wrote it, and it goes to nothing but the app's pages. */
export interface Bookmark {
  /** Address is the page's path, with its query and fragment. */
  address: string;
  /** Traits are the hashes that the picker knows the elements by. */
  traits?: string;
  /** Appearance is a hash of how the elements looked, or 0 if that is not known. */
  appearance?: number;
  /** Measure is what the note's result is checked against. */
  measure?: Measure;
}

/** MaxNotes caps the notes that an app keeps, and so a review. */
export const MaxNotes = 50;

/** PageState is what the picker says of its page, whenever that changes. Any script in the page can forge one. */
export interface PageState {
  /** Errors are the page's errors now, oldest first. */
  errors: PageError[];
  /** Broken says that an error keeps the page from showing the present code. */
  broken?: boolean;
  /** Updated is when the latest applied hot update, or else the page's load, began, in epoch milliseconds. */
  updated: number;
  /** Updating says that the dev server has announced an update that is not applied yet. */
  updating?: boolean;
  hidden?: boolean;
}

/** PageError is an error that the page logged, or that its build reported. */
export interface PageError {
  message: string;
  build?: boolean;
  /** Place is the line that it comes from, with no column. */
  place?: Place;
  /** Source is the hash of that line's file when the daemon checked the place. */
  source?: string;
}

/** Request is one thing that the user asked for, and what came of it. */
export interface Request {
  id: string;
  state: State;
  text: string;
  lang: Lang;
  created: string;
  /** Updated is the time of the latest change, and StateSince that of the latest change of state. */
  updated: string;
  stateSince: string;
  /** Sent is when the request was claimed for an agent. */
  sent?: string;
  /** Revision grows with every change. All of a project's requests draw on one count. */
  revision: number;
  /** Origin is the page that the request came from; empty for the CLI. */
  origin?: string;
  pickId?: string;
  summaries?: Summary[];
  /** All is the user's choice for a repeated element: every instance, or only the picked one. It is nil if they made none. */
  all?: boolean;
  pictures?: Picture[];
  /** Notes are set on a review, whose Text lists their words. */
  notes?: Note[];
  /** PageErrors are the errors that a request for a fix is about. */
  pageErrors?: string[];
  replyTo?: string;
  target?: Target;
  /** Paused is set while a waiting request needs the user's go-ahead. */
  paused?: boolean;
  /** Why explains the state: what it waits for, or how it ended. */
  why?: Phrase;
  /** Steps are the agent's latest actions, oldest first. */
  steps?: Step[];
  /** Said holds the agent's last words, and Asked says that they close with a question. */
  said?: string;
  asked?: boolean;
  changes?: Changes;
  /** Flaws are what the change left wrong in the page, and Looks counts the times that the agent looked at it. */
  flaws?: Flaw[];
  looks?: number;
  /** WroteOutside names files outside the project that the agent reported editing. */
  wroteOutside?: string[];
  /** Seen says that the user has closed the ended request's card. */
  seen?: boolean;
  /** Direct is set on a request that no agent got, because we wrote the change ourselves. */
  direct?: DirectEdit;
  /** NoUndo says why the request cannot be undone. */
  noUndo?: Phrase;
}

/** Target names the conversation that a request goes to. */
export interface Target {
  id: string;
  agent: string;
  name: string;
  /** CanCancel says whether a running turn can be stopped from outside. */
  canCancel?: boolean;
  /** PartlySeen, LastPrompt and Started are as in Conversation. */
  partlySeen?: boolean;
  lastPrompt?: string;
  started?: string;
}

/** StepKind is one of the things an agent does, the same for every agent. */
export type StepKind = "thinking" | "reading" | "editing" | "running" | "other";

/** Step is one action of the agent. */
export interface Step {
  kind: StepKind;
  /** Detail is a file, a command or a tool's name. Adapters give files as absolute paths; the dispatcher shortens those inside the project. */
  detail?: string;
}

/** MaxTextBytes caps what the user types; agents print a message in full. */
export const MaxTextBytes = 32768;

/** MaxElements caps a selection. */
export const MaxElements = 20;

/** Selection is what the picker saw in the page. All of it is untrusted: any script in the page can falsify it. */
export interface Selection {
  elements: Element[];
  page: Page;
}

/** Page describes where the selection was made. */
export interface Page {
  /** Route is the URL's path and, in an app that routes by the fragment, the path in that. It never has a query. */
  route: string;
  width: number;
  height: number;
  /** ColorScheme is "light" or "dark", by how the page looks and not by the system's setting. */
  colorScheme?: string;
  /** Lang is the language that the page declares, such as "pt-BR". */
  lang?: string;
  errors?: string[];
  /** FailedFetches and Clicks hold the latest few, oldest first. */
  failedFetches?: FailedFetch[];
  clicks?: Click[];
}

/** FailedFetch is a network request of the page's that failed. */
export interface FailedFetch {
  /** Path has no query or fragment. It starts with the host if that is not the page's. */
  path: string;
  /** Status is 0 when no answer came. */
  status: number;
}

/** Click is something that the user clicked in the app before the pick. */
export interface Click {
  /** Name is the component or tag. */
  name: string;
  place?: Place;
}

/** Element is one selected DOM element. */
export interface Element {
  tag: string;
  id?: string;
  classes?: string[];
  role?: string;
  name?: string;
  /** Texts are the element's visible text nodes, in order. */
  texts?: string[];
  /** Holders say which inner tags hold the first few texts. A text with no holder is a child of the element itself, or its tag is not known. */
  holders?: TextHolder[];
  /** Part is what the pointer was on inside a control, such as its icon. */
  part?: Part;
  /** Attributes are those that show words, such as placeholder, or set a state, such as disabled. */
  attributes?: Record<string, string>;
  /** Undrawn lists the app's components inside the element that drew nothing. */
  undrawn?: Frame[];
  framework?: string;
  /** Place is where the element's own tag is written. */
  place?: Place;
  /** Near is the closest ancestor with a place, for an element that has none. */
  near?: Place;
  /** Chain lists the app's components that own the element, innermost first. */
  chain?: Frame[];
  /** Key is the element's own list key. */
  key?: string;
  /** Instance is set when the same places made several elements in the page. */
  instance?: Instance;
  html?: string;
  box: Box;
  styles?: Record<string, string>;
  /** Rules come in order of weight: those that decide how the element looks now are first. */
  rules?: StyleRule[];
}

/** Part is a node inside a selected element. */
export interface Part {
  tag: string;
  place?: Place;
  /** Chain is the node's own, without props or state. */
  chain?: Frame[];
}

/** TextHolder is the tag, inside a selected element, whose child is one of its texts. */
export interface TextHolder {
  /** Text is an index into the element's Texts. */
  text: number;
  tag: string;
  place?: Place;
  key?: string;
  /** Chain is the tag's own, without props or state. */
  chain?: Frame[];
}

/** Frame is one component in an element's chain. */
export interface Frame {
  name: string;
  /** Site is where this use of the component is written. */
  site?: Place;
  key?: string;
  /** Root says that the selected element is this component's outermost node. */
  root?: boolean;
  server?: boolean;
  /** Props and State hold short, masked renderings of the values. */
  props?: Record<string, string>;
  state?: string[];
}

/** Place is the position of a tag's "<". Line and Column count from 1, in UTF-16 units; Line is 0 when only the file is known. */
export interface Place {
  file: string;
  line: number;
  column: number;
  /** Tag is the name expected at the position; empty accepts any component. */
  tag?: string;
}

/** Instance says which of several alike elements this is: Index of Count, from 1. */
export interface Instance {
  index: number;
  count: number;
}

/** Box is a rectangle in CSS pixels, from the viewport's corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** RuleRole says how a rule that may not match the element still reaches it. */
export type RuleRole = "inherited" | "variable";

/** StyleRule is a CSS rule that bears on the element. */
export interface StyleRule {
  /** Selector is empty for a style attribute. */
  selector: string;
  /** Sheet is the page's hint at the rule's file: an absolute path, a path from the app's folder, or a URL path. */
  sheet?: string;
  /** Condition is the enclosing @media or @container text. */
  condition?: string;
  /** Properties are the declarations that take effect, such as "color: red", and Overridden those that lose to another rule. */
  properties?: string[];
  overridden?: string[];
  /** Inactive says that the rule waits for a state, such as :hover, that the element is not in. */
  inactive?: boolean;
  role?: RuleRole;
  /** Ancestor is where the tag that the rule matches is written, if that is not the element. */
  ancestor?: Place;
}

/** Pick is a selection that the daemon has cleaned and checked against the source. Every Place left in it names a real tag in Sources' version of its file, or has no line. */
export interface Pick {
  id: string;
  selection: Selection;
  /** Sources maps each file with a place to the hash of its text at the pick. */
  sources?: Record<string, string>;
  /** Summaries has one entry for each element of the selection. */
  summaries: Summary[];
  /** Findings arrive after the rest, from a search that runs while the user types. */
  findings?: Findings;
  /** Listed has the result of Spots for each element, filled in when the pick is encoded. The panel names a spot by its index there. */
  listed: Spot[][];
}

/** Summary is what the message says of one element, for the panel to show. */
export interface Summary {
  /** Name is the component or tag that the user would say they picked. */
  name: string;
  spots?: Spot[];
  instance?: Instance;
  /** Part holds where the element's part is written and, if it is a component, defined. */
  part?: Spot[];
  /** Unknown says what could not be found out. */
  unknown?: Phrase;
}

/** SpotRole says how a place relates to the selected element. */
export type SpotRole = "written" | "defined" | "inside" | "candidate";

/** Spot is a checked place with its role. */
export interface Spot {
  role: SpotRole;
  place: Place;
  key?: string;
}

/** PictureKind says what a picture shows. */
export type PictureKind = "before" | "after" | "reference";

/** Picture names a stored PNG, JPEG, GIF or WebP image. */
export interface Picture {
  kind: PictureKind;
  hash: string;
  /** Type is the media type, such as "image/png". */
  type: string;
  /** Size is in bytes. */
  size?: number;
  /** Caveats say how a picture of the page differs from the screen. */
  caveats?: Caveat[];
  /** AsOf is the time until which a picture of the page has every edit. */
  asOf?: string;
}

/** Caveat is one way in which a picture of the page differs from the screen. */
export type Caveat = "alone" | "cropped" | "left-out" | "masked" | "font" | "plain";

/** State is where a request stands. */
export type State = "waiting" | "claimed" | "delivered" | "working" | "needs-you" | "unconfirmed" | "done" | "failed" | "cancelled" | "copied" | "dismissed";

/** None is the body or the result of a call that has none. */
export interface None {
}

/** SharedCalls are open to both the panel and the CLI. A field's JSON name is the name of its call. */
export interface SharedCalls {
  cancel: { body: Ref; result: Request };
  dismiss: { body: Ref; result: Request };
  /** Release is the go-ahead. */
  release: { body: Ref; result: Request };
  undo: { body: Reverse; result: Reversed };
  redo: { body: Reverse; result: Reversed };
}

/** PanelCalls are all the calls that the panel can make. */
export interface PanelCalls extends SharedCalls, TextCalls, NoteCalls {
  select: { body: Select; result: Pick };
  forget: { body: Forget; result: None };
  submit: { body: Submit; result: Request };
  /** Copy makes a request as Submit does, and claims it for the clipboard. */
  copy: { body: Submit; result: Copied };
  copyWaiting: { body: Ref; result: Copied };
  sendAgain: { body: Again; result: Request };
  copyAgain: { body: Again; result: Copied };
  /** Preview changes nothing. */
  preview: { body: Submit; result: Preview };
  amend: { body: Amend; result: Request };
  seen: { body: Ref; result: Request };
  choose: { body: Choose; result: None };
  upload: { body: Upload; result: Picture };
  picture: { body: Picture; result: Image };
  diff: { body: FileRef; result: FileDiff };
  open: { body: Open; result: None };
  page: { body: PageReport; result: None };
  captured: { body: Captured; result: None };
  checked: { body: Checked; result: None };
  measured: { body: Measured; result: None };
  lookAnswer: { body: LookAnswer; result: None };
  /** Of the Style tab's calls, only the last changes anything. */
  styleScales: { body: StyleScalesAsk; result: StyleScales };
  styleOffer: { body: StyleAsk; result: StyleOffer };
  stylePlan: { body: StyleAsk; result: StylePlan };
  writeStyle: { body: StyleAsk; result: Written };
}

/** ControlCalls are all the calls that the CLI and plugins can make. */
export interface ControlCalls extends SharedCalls {
  submit: { body: Submit; result: Request };
  await: { body: Await; result: Request };
  agents: { body: None; result: Agents };
  requests: { body: None; result: Request[] };
  status: { body: None; result: DaemonStatus };
  selection: { body: None; result: Preview };
  look: { body: Look; result: Looked };
  /** Coverage takes a snapshot to find out, so it may take long. */
  coverage: { body: None; result: Coverage };
  /** Stop ends the daemon for good. After Yield, dev servers start it again. */
  stop: { body: None; result: None };
  yield: { body: None; result: None };
}

/** Card is a request with all that the panel needs to draw it. Said is left empty, since Answer holds the same words. */
export interface Card extends Request {
  stage: Stage;
  outcome: Outcome;
  /** Actions are what the user can do with the request now. */
  actions: Action[];
  /** Answer is the agent's last words, once the request has ended. */
  answer?: Node[];
  /** Question says that the agent asked something that has had no reply. The card stays in view until it has one, or the user closes it. */
  question?: boolean;
  /** Standing says that the agent changed files, and none of that is undone. */
  standing?: boolean;
  /** Errors are those of the tab's present errors that the request brought, or failed to remove. */
  errors?: PageError[];
  /** Breakage is set while the request's work leaves the tab's page broken, and changes with the cause and with each later request. A closed card returns when it changes. */
  breakage?: string;
  /** NeedsTarget says that a waiting request has no conversation that can take it. */
  needsTarget?: boolean;
  /** Ambiguous says that the agent's name alone does not tell which terminal is meant. */
  ambiguous?: boolean;
  /** ToPutBack has the ids of the notes that ActionPutBack gives back. */
  toPutBack?: string[];
  /** Revisiting says that the pages of a review's notes are still being looked for. */
  revisiting?: boolean;
  /** TimerFrom is when the request was sent. It is set only while the agent is known to be at work. */
  timerFrom?: string;
}

/** Stage is a card's state at its coarsest. A hidden card returns when it changes. */
export type Stage = "working" | "needs-you" | "ended";

/** Outcome is what a card's headline says. */
export type Outcome = "waiting" | "held" | "sending" | "delivered" | "working" | "with-agent" | "needs-you" | "unconfirmed" | "done" | "done-with-error" | "flawed" | "asked" | "done-and-asked" | "nothing-changed" | "answered" | "wrote-outside" | "undone" | "partly-undone" | "failed" | "cancelled" | "copied" | "dismissed" | "checking" | "written" | "unchecked" | "taken-back";

/** Action is something that a card lets the user do. */
export type Action = "go-ahead" | "edit" | "move" | "copy" | "remove" | "cancel" | "dismiss" | "send-again" | "copy-again" | "reply" | "undo" | "choose-undo" | "redo" | "ask-agent" | "put-back";

/** Again is the body of "sendAgain" and "copyAgain", which make a new request of an earlier one. */
export interface Again {
  id: string;
  /** Origin is the page that gets the new card. */
  origin: string;
  /** Key is random for each attempt; a repeated key returns the first request. */
  key: string;
}

/** Node is a piece of an agent's Markdown. It has no address and no markup, so drawing it can neither load nor run anything. */
export interface Node {
  kind: NodeKind;
  /** Text is the content of text, code and a code block. Other kinds have Children. */
  text?: string;
  children?: Node[];
  /** Start is the first number of a numbered list. */
  start?: number;
}

/** NodeKind says how a Node is drawn. */
export type NodeKind = "text" | "code" | "strong" | "emphasis" | "struck" | "paragraph" | "heading" | "code-block" | "quote" | "bullets" | "numbers" | "item" | "rule" | "table" | "row" | "header-cell" | "cell";

/** Select is a selection that the page reported, to be checked and kept as a request.Pick. */
export interface Select {
  origin: string;
  tab: string;
  selection: Selection;
}

/** Forget names words that a closed tab left, and that the user has taken or discarded. */
export interface Forget {
  origin: string;
  left: Left;
}

/** Submit is a draft that is to become a request. */
export interface Submit extends Draft {
  /** Key is random for each request; a repeated key returns the request that has it. */
  key: string;
  lang: Lang;
  /** To is a conversation's id. A reply goes where the request it answers went. */
  to?: string;
  /** At names a place for a request with no pick. Only the CLI may set it. */
  at?: Place;
  /** Dir is the folder that the CLI runs in. Only the CLI may set it. */
  dir?: string;
  /** Fix says that a reply is about the errors on the card that it answers. */
  fix?: boolean;
  /** Flaw is the index of the flaw on that card that a reply is to fix. The daemon words such a reply. */
  flaw?: number;
  /** Notes has the ids of the app's notes that are to go as a review, in place of a text. */
  notes?: string[];
}

/** Upload is the body of "upload", which stores an image and returns its request.Picture. With ID set, the picture is also added to that request or note. */
export interface Upload {
  kind: PictureKind;
  /** Data is the image file, in base64. */
  data: string;
  id?: string;
  caveats?: Caveat[];
  /** Origin and Tab name the tab that drew a picture of its page. */
  origin?: string;
  tab?: string;
}

/** Image is the result of "picture", whose body is a request.Picture. */
export interface Image {
  data: string;
}

/** Open is the body of "open", which shows one of a pick's spots in the editor. */
export interface Open {
  pickId: string;
  element: number;
  spot: number;
}

/** DirectWrite is what every call that writes a direct edit is given. */
export interface DirectWrite {
  origin: string;
  tab: string;
  pickId: string;
  lang: Lang;
  /** Key is random for each edit; a repeated key returns the request that has it. */
  key: string;
}

/** Written is the result of such a call. It has one of its two fields. */
export interface Written {
  request?: Request;
  declined?: Declined;
}

/** Declined says why we leave a change to an agent. */
export interface Declined {
  /** Cause is one word that is the same in every language. */
  cause: string;
  why: Phrase;
}

/** Check asks a tab whether a pick's element shows a direct edit. */
export interface Check {
  /** ID is the request's. */
  id: string;
  pickId: string;
  expected: Expected;
  /** WrittenAt is in epoch milliseconds. */
  writtenAt: number;
}

/** Sight is what a tab found when it looked. */
export type Sight = "shown" | "differs" | "missing";

/** Checked is the body of "checked", which answers a Check. A tab answers again when it sees something else. */
export interface Checked {
  origin: string;
  tab: string;
  id: string;
  sight: Sight;
  /** Updated is that of the page's state at the look. */
  updated: number;
}

/** MaxPictures counts a request's screenshot and its references. */
export const MaxPictures = 10;

/** MaxPictureMB caps each picture. */
export const MaxPictureMB = 5;

/** MaxBodyKB caps the body of every call but an upload, and so a selection. */
export const MaxBodyKB = 512;

/** Look is the body of "look". */
export interface Look {
  /** Target is a CSS selector, FILE:LINE with the file from the project root, or empty. */
  target?: string;
  picture?: boolean;
  lang: Lang;
  /** Dir is the caller's folder, from which files are named. */
  dir?: string;
}

/** Looked is the result of "look". */
export interface Looked {
  text: string;
  /** Picture is a PNG. */
  picture?: string;
}

/** LookQuestion asks a tab to describe some elements. With none named, it describes the whole page. */
export interface LookQuestion {
  serial: number;
  selector?: string;
  /** Tags are the tag at a line and then those round it. The first that made any element is meant. */
  tags?: Place[];
  picks?: Pin[];
  picture?: boolean;
}

/** LookAnswer is the body of "lookAnswer". Any script in the page can forge one. */
export interface LookAnswer {
  serial: number;
  setting: Setting;
  /** Invalid says that the browser refused the selector. */
  invalid?: boolean;
  /** Matches counts the elements that were named, and Hidden those of them that cannot be seen. */
  matches: number;
  hidden?: number;
  /** Tag is the index of the question's tag that made them. */
  tag?: number;
  /** Previewing says that the page shows a text or style that the user is trying out. */
  previewing?: boolean;
  parts?: OutlinePart[];
  /** Comparisons has one entry for each of the question's picks, or else one for all the elements. */
  comparisons?: Comparison[];
  data?: string;
  caveats?: Caveat[];
}

/** OutlinePart is one line of an outline: an element, or a run of rows that are like the one before. */
export interface OutlinePart extends Part {
  depth: number;
  role?: string;
  /** Text is the element's accessible name, or else its own words. */
  text?: string;
  box: Box;
  styles?: string[];
  control?: boolean;
  /** States are those of a control that hold no value, such as "disabled". */
  states?: string[];
  /** Folded counts the rows that this line stands for, and Names has the first words of the first few. If each row is written on a line of its own, the Part is the last. */
  folded?: number;
  names?: string[];
  /** Controls counts the visible controls in it that have no line of their own. */
  controls?: number;
}

/** PastLook is a look as the panel lists it. */
export interface PastLook {
  at: string;
  /** Target is empty for the request's elements, or else the whole page. */
  target?: string;
  picture?: boolean;
}

/** MeasureQuestion asks a tab for a comparison of a pick's elements. */
export interface MeasureQuestion {
  serial: number;
  pickId: string;
  /** AtRest has the tab wait until the pointer has left the elements. */
  atRest?: boolean;
}

/** Measured is the body of "measured", which answers a MeasureQuestion. */
export interface Measured extends Comparison {
  serial: number;
}

/** MaxLookMatches caps the elements that one selector or line may name. */
export const MaxLookMatches = 100;

/** MaxLookParts caps the lines of an outline, before the daemon shortens it. */
export const MaxLookParts = 400;

/** NoteCalls are the panel's calls about notes. "submit", "copy" and "preview" send them. */
export interface NoteCalls {
  keepNote: { body: KeepNote; result: Note };
  editNote: { body: EditNote; result: None };
  removeNote: { body: NoteRef; result: None };
  putBack: { body: PutBack; result: None };
  noteSeen: { body: NoteSeen; result: None };
}

/** KeepNote is a draft that is to become a note. */
export interface KeepNote extends Draft {
  /** Key is the draft's key. A repeated one returns the note that has it. */
  key: string;
  /** Setting and Bookmark come from the page. A note with a pick has that pick's setting. */
  setting: Setting;
  bookmark: Bookmark;
}

/** NoteRef names a note that has not been sent. */
export interface NoteRef {
  origin: string;
  id: string;
}

/** EditNote replaces a note's words and references. */
export interface EditNote extends NoteRef {
  text: string;
  references?: Picture[];
}

/** PutBack makes new notes of some of a review's. A review that still waits is removed, and gives back all of them. */
export interface PutBack {
  origin: string;
  id: string;
  notes: string[];
}

/** Pin is all that a page is told of a note. */
export interface Pin extends Bookmark {
  number: number;
  pickId?: string;
}

/** Revisit asks a tab how a sent note's elements look, if they are on its page. */
export interface Revisit extends Pin {
  request: string;
  setting: Setting;
  /** Edited says that the elements' source has changed, so they may look like others, or be gone. */
  edited?: boolean;
  /** OnlyToSettle says that the note has an After already. Another is wanted only if it can be compared with Before. */
  onlyToSettle?: boolean;
}

/** NoteSeen answers a Revisit. */
export interface NoteSeen {
  origin: string;
  tab: string;
  request: string;
  number: number;
  /** Updated is that of the page's state while it was looked at. */
  updated: number;
  setting: Setting;
  appearance: number;
  /** Gone says that a parent stands in for an element. */
  gone?: boolean;
  /** Unsure says that the elements may look otherwise in a moment: the page has only just come, or they have the pointer. */
  unsure?: boolean;
  comparison: Comparison;
  /** Data is empty if no true picture could be drawn. */
  data?: string;
  caveats?: Caveat[];
}

/** MaxReviewElements caps the elements of all of a review's notes. */
export const MaxReviewElements = 200;

/** MaxReviewPictures caps a review's screenshots and references. Models take no more in one message. */
export const MaxReviewPictures = 100;

/** MaxReviewPictureMB caps the size of those together. */
export const MaxReviewPictureMB = 20;

/** PageReport is the body of "page", which passes on what the picker says of a tab's page. */
export interface PageReport {
  origin: string;
  tab: string;
  state: PageState;
}

/** Capture asks a tab for a picture of a pick's elements as they look now. */
export interface Capture {
  /** Serial goes back with the picture. */
  serial: number;
  pickId: string;
  kind: PictureKind;
}

/** Captured is the body of "captured", which answers a Capture. It has no data if no true picture can be drawn. */
export interface Captured {
  serial: number;
  data?: string;
  caveats?: Caveat[];
}

/** TextCalls are the calls of the Text tab. */
export interface TextCalls {
  /** ReadText changes nothing. */
  readText: { body: ReadText; result: TextSource };
  retype: { body: Retype; result: Written };
}

/** ShownText is what the picker says of one of a picked element's texts. Any script in the page can forge one. */
export interface ShownText {
  /** Holders begins with the tag whose text it is, and goes on with others that may show the same literal. Each has its words as its one text. */
  holders: Element[];
  /** Placeholder says that the words are those of that attribute. */
  placeholder?: boolean;
  /** Index is its position among the element's texts, and Was a hash by which the picker knows its words again. */
  index: number;
  was: number;
}

/** ReadText is the body of "readText". */
export interface ReadText {
  pickId: string;
  shown: ShownText;
}

/** TextSource is a text as the source has it. With Declined, the rest may be missing. */
export interface TextSource {
  /** Version goes back with the typed words, so that they are written where the user was told. */
  version: string;
  place?: Place;
  /** Words have the name of each hole in its place. */
  words: string;
  holes?: Hole[];
  /** Before and After are what the page's text has round the words. */
  before: string;
  after: string;
  /** Sharing has the positions of the other holders that show the same literal. */
  sharing?: number[];
  /** Key is that of a catalogue's entry, and KeyUses counts the places in the code that were found to name it. */
  key?: string;
  keyUses?: number;
  declined?: Declined;
}

/** Hole is where the app puts a value into a text, with the value that it has now. */
export interface Hole {
  name: string;
  value: string;
}

/** Retype is the body of "retype". */
export interface Retype extends DirectWrite {
  shown: ShownText;
  version: string;
  text: string;
}

/** StyleAsk is what the user wants of a pick's element in the Style tab. */
export interface StyleAsk extends DirectWrite {
  /** Typed is the field: "property: value", or class names. */
  typed: string;
  /** Removed are the element's classes that are to go. */
  removed?: string[];
  /** Scope is empty for the default. */
  scope?: StyleScope;
  /** Measured is the page's answer to the StyleOffer for Typed. */
  measured?: StyleMeasured;
}

/** StyleScope says how far a change reaches. */
export type StyleScope = "use" | "shared";

/** StyleOption is one way that the project has of saying a value: a class, a variable or a length that it uses. */
export interface StyleOption {
  name: string;
  /** CSS holds its declarations. */
  css: string;
  /** Properties are those that it is for. A size of type also sets a line height, but is not for that. */
  properties: string[];
}

/** StyleScalesAsk names the properties that the tab has controls for. */
export interface StyleScalesAsk {
  pickId: string;
  properties: string[];
}

/** StyleScales holds the project's steps for each property, its own tokens first. */
export interface StyleScales {
  scales: Record<string, StyleOption[]>;
  /** Classes says that the steps are Tailwind's classes, and not values. */
  classes?: boolean;
}

/** StyleOffer is what the page is to preview and measure for the typed words. */
export interface StyleOffer {
  /** Wanted is named by the typed value. For classes it has no name. */
  wanted: StyleOption;
  options?: StyleOption[];
  completions?: string[];
  /** Invalid says why the words are no style. */
  invalid?: Phrase;
}

/** StyleMeasured is what the page says of the element. It is untrusted, and only chooses among what the daemon read or offered. */
export interface StyleMeasured {
  classes?: string[];
  /** Values are the computed values that are wanted, by physical longhand. Changed lists those that the element lacks. */
  values?: Record<string, string>;
  changed?: string[];
  /** Fits has the longhands of each option that gives the wanted values. */
  fits?: Record<string, string[]>;
  /** Rules are those that match the element at rest, strongest first. */
  rules?: StyleMatch[];
  /** Reused says that the page has other uses of the element's component. */
  reused?: boolean;
}

/** StyleMatch is a rule that matches the element. That of the style attribute has no selector. */
export interface StyleMatch extends StyleRule {
  /** Class is the element's class that the selector names, if any. */
  class?: string;
  /** Wins are its declarations that decide one of the wanted longhands. */
  wins?: StyleWin[];
  /** Heavy says that it would beat a new utility class. */
  heavy?: boolean;
  /** Strangers counts the elements of other tags that it matches, and Elsewhere those of other tags or other uses. */
  strangers?: number;
  elsewhere?: number;
}

/** StyleWin is a declaration that wins. */
export interface StyleWin {
  name: string;
  value: string;
  longhands: string[];
  important?: boolean;
}

/** StylePlan is what Enter would write, or why it would not. */
export interface StylePlan {
  place?: Place;
  /** Before and After are the classes or declarations that go and come. */
  before?: string;
  after?: string;
  /** Scope is set where the user has a choice of scope. */
  scope?: StyleScope;
  /** Reach is for the page to count. */
  reach?: StyleReach;
  /** Alike holds words for the field that give the same value by another of the project's tokens. */
  alike?: string[];
  refusal?: Phrase;
}

/** StyleReach describes the elements that a change reaches: those that have all that is set here. */
export interface StyleReach {
  /** Rule is a position in StyleMeasured.Rules. */
  rule?: number;
  /** Place is that of their tag, or of a call site in their chain. */
  place?: Place;
  classes?: string[];
}

/** Hello is the first message on the panel's socket, /api/events. The daemon answers with an Update, and another after every change. */
export interface Hello {
  secret: string;
  /** Origin is the page that embeds the panel, and Tab names that page's tab. */
  origin: string;
  tab: string;
}

/** Report is every later message from the panel. It holds what has changed. */
export interface Report {
  /** Watching says whether the panel shows conversations, which are looked for only while some panel does. */
  watching?: boolean;
  draft?: Unsent;
}

/** Update turns the View that a panel has into the present one; the first starts from an empty View. A field that is no longer there is given as null. */
export interface Update {
  /** View has the changed fields of the View, other than its requests. */
  view?: Record<string, unknown>;
  /** Requests has the changed fields of each new or changed request, by id. */
  requests?: Record<string, Record<string, unknown>>;
  /** Order has the ids of all the requests, if those have changed. */
  order?: string[];
  /** Draft is what the tab had typed before this panel. Only the first Update has it. */
  draft?: Unsent;
}

/** View is all that a panel shows. */
export interface View {
  root: string;
  conversations: Conversation[];
  /** Target is the conversation that the draft would go to, if one is chosen. */
  target?: string;
  /** Closed is the conversation that the draft was going to, if it closed while the user typed. There is then no Target until they choose one. */
  closed?: Target;
  /** Requests are the latest ones, oldest first. */
  requests: Card[];
  /** Left are the words that closed tabs left unsent. */
  left?: Left[];
  /** Captures are the pictures that the tab is to draw now. */
  captures?: Capture[];
  /** Checks are the direct edits that the tab is to look for. */
  checks?: Check[];
  /** Measures and LookQuestions are the other things that the tab is asked now. */
  measures?: MeasureQuestion[];
  lookQuestions?: LookQuestion[];
  /** Looks are the latest looks at the tab, oldest first. */
  looks?: PastLook[];
  /** Notes are those of the tab's app that have not been sent, and Pins has one entry for each. */
  notes?: Note[];
  pins?: Pin[];
  /** NotesThatFit counts the notes, from the first, that are within the limits of one review. */
  notesThatFit?: number;
  /** Revisits are the sent notes that the tab is to look for. */
  revisits?: Revisit[];
  /** Pick is the pick of the tab's draft. */
  pick?: Pick;
}

/** Refusal is the body of every failed call. */
export interface Refusal {
  error: Phrase;
}

/** Preview is what the agent would get. */
export interface Preview {
  message: string;
  report: string;
}

/** Copied is a request that was claimed for the clipboard. */
export interface Copied {
  request: Request;
  message: string;
}

/** Ref names a request; no id means the latest that fits. */
export interface Ref {
  id: string;
}

/** Amend is the body of "amend", which changes a waiting request's text, its target or both, and returns the request. */
export interface Amend {
  id: string;
  text?: string;
  to?: string;
}

/** Choose is the body of "choose", which remembers an origin's conversation. */
export interface Choose {
  origin: string;
  to: string;
}

/** Reverse is the body of "undo" and "redo", which return Reversed. */
export interface Reverse {
  id: string;
  /** All makes an undo take every change whole, whoever made it. */
  all?: boolean;
  /** Only names the files to take, from the project root or by absolute paths. */
  only?: string[];
  /** Confirmed goes ahead although git's HEAD has moved. */
  confirmed?: boolean;
}

/** Reversed is the result of an undo or a redo. */
export interface Reversed {
  request: Request;
  reversal: Reversal;
  /** Root is the folder from which the files are named. */
  root: string;
}

/** FileRef names one of the files that a request changed. */
export interface FileRef {
  id: string;
  path: string;
}

/** Agents is the result of "agents". */
export interface Agents {
  conversations: Conversation[];
  /** Notes say what was found but not understood. */
  notes?: Phrase[];
}

/** Attached is a line that `aponta attach` prints for a bundler plugin: one when the daemon is reached, and another each time it comes back. */
export interface Attached {
  /** Panel is the panel's URL; empty when Error is set. */
  panel?: string;
  /** Found names the open conversations, for the plugin's start-up line. */
  found?: Phrase;
  error?: Phrase;
  /** Notice is what the daemon found at its start that the user should know. */
  notice?: Phrase;
}

/** Origins is a line that a plugin writes to `aponta attach`: the pages that may embed the panel. Each line replaces the last. */
export interface Origins {
  origins: string[];
  /** Dir is the app's folder; `aponta attach` adds it. */
  dir?: string;
}

/** Await is the body of "await", which returns the request as soon as its revision is no longer Seen. */
export interface Await {
  id: string;
  seen: number;
}

/** DaemonStatus is the result of "status". */
export interface DaemonStatus {
  version: string;
  root: string;
  /** DevServers counts the attached dev servers, and Origins lists their pages. */
  devServers: number;
  origins: string[];
  /** Panels counts the panels connected, open or not. */
  panels: number;
  /** Goroutines shows a leak when it grows with use. */
  goroutines: number;
}

/** What people call each agent. */
export const agentNames: Record<string, string> = {
  "claude": "Claude Code",
  "codex": "Codex",
  "opencode": "opencode",
  "kilo": "Kilo",
  "pi": "pi",
  "copilot": "Copilot CLI",
  "mcp": "MCP",
};
