// The code that uses a search hit, in each language, as the text of a snippet.

interface Parameter {
  name: string;
  type: string;
  passing?: "in" | "out" | "ref";
}

export interface Hit {
  declaration: string;
  kind: string;
  name: string;
  type: string;
  signature: string | null;
  exposed: boolean;
  static?: boolean;
  parameters?: Parameter[];
  typeParameters?: { name: string }[];
  returns?: string;
  /** Of one of Udon's events. */
  entryPoint?: string;
}

export interface UdonEvent {
  name: string;
  entryPoint: string;
  virtual: boolean;
  parameters: Parameter[];
  result: { type: string } | null;
}

const literal = (text: string) => text.replaceAll(/[$}\\]/g, "\\$&");

/** Numbers the places that the user fills in, in the order in which they are asked for. */
function placeholders(): (name: string) => string {
  let count = 0;
  return (name) => `\${${++count}:${literal(name)}}`;
}

/** How the two languages that have expressions differ in writing one. */
interface Dialect {
  /** What goes before an expression that names a member of the catalog. */
  prefix: string;
  name(name: string): string;
  /** Undefined if a call leaves it out. */
  argument(parameter: Parameter, place: (name: string) => string): string | undefined;
  newArray(element: string, place: (name: string) => string): string;
  hasIndexersAndCasts: boolean;
}

const SOBAKASU_KEYWORDS = new Set(
  `as behavior break const continue else enum extern false field function if implementation item
  language let loop match module mutable new null on out public receive redo ref return self Self
  send state static struct sync to true type use while`.split(/\s+/),
);

const SOBAKASU: Dialect = {
  prefix: "extern ",
  name: (name) => (SOBAKASU_KEYWORDS.has(name) ? `\`${name}\`` : name),
  argument: ({ name, passing }, place) => (passing === "out" ? undefined : place(name)),
  newArray: (_, place) => `[${place("item")}; ${place("length")}]`,
  hasIndexersAndCasts: false,
};

const CSHARP: Dialect = {
  prefix: "",
  name: (name) => name,
  argument: ({ name, passing }, place) =>
    (passing === "out" ? "out var " : passing === "ref" ? "ref " : "") + place(name),
  newArray: (element, place) =>
    `new ${element}`.replace(/(\[\])*$/, (rest) => `[${place("length")}]${rest}`),
  hasIndexersAndCasts: true,
};

function operatorUse(hit: Hit, dialect: Dialect): string | undefined {
  const [first, second] = (hit.parameters ?? []).map(({ name }) => name).map(placeholders());
  if (hit.name === "op_Implicit" || hit.name === "op_Explicit")
    return dialect.hasIndexersAndCasts ? `(${literal(hit.returns ?? "")})${first}` : undefined;
  const symbol = /operator ?([^\w\s(]+)\(/.exec(hit.declaration)?.[1];
  return symbol && dialect.prefix + (second ? `${first} ${symbol} ${second}` : symbol + first);
}

/** Udon's externs for arrays stand for syntax, not for members. */
function arrayUse(hit: Hit, dialect: Dialect): string | undefined {
  const place = placeholders();
  const element = /^(.*)\[\]$/.exec(hit.type)?.[1];
  if (element === undefined) return undefined;
  if (hit.kind === "new") return dialect.newArray(literal(element), place);
  if (hit.name !== "Get" && hit.name !== "Set") return undefined;
  const item = `${place("array")}[${place("index")}]`;
  return hit.name === "Get" ? item : `${item} = ${place("value")}`;
}

/** With `hasReceiver`, the user has typed one and its dot already. */
function memberUse(hit: Hit, dialect: Dialect, hasReceiver: boolean): string | undefined {
  const place = placeholders();
  const type = hit.type.split(".").map(dialect.name).map(literal).join(".");
  const isStatic = hit.static ?? true; // a constant is
  const receiver = hasReceiver ? "" : isStatic ? type : place("instance");
  const typeArguments = (hit.typeParameters ?? []).map(({ name }) => place(name)).join(", ");
  const values = (hit.parameters ?? []).flatMap((each) => dialect.argument(each, place) ?? []);
  if (hit.kind === "new") return `${dialect.prefix}new ${type}(${values.join(", ")})`;

  const name = literal(dialect.name(hit.name));
  const member = hasReceiver ? name : `${dialect.prefix}${receiver}.${name}`;
  if (hit.kind === "method")
    return `${member}${typeArguments && `<${typeArguments}>`}(${values.join(", ")})`;
  const assignment = hit.kind === "set" ? ` = ${values.pop()}` : "";
  if (values.length === 0) return member + assignment;
  const isPossible = dialect.hasIndexersAndCasts && !hasReceiver;
  return isPossible ? `${receiver}[${values.join(", ")}]${assignment}` : undefined;
}

function expression(hit: Hit, dialect: Dialect, before: string): string | undefined {
  if (hit.kind === "operator") return operatorUse(hit, dialect);
  return arrayUse(hit, dialect) ?? memberUse(hit, dialect, before.endsWith("."));
}

function inCSharp(hit: Hit, before: string): string | undefined {
  return hit.kind === "type" ? literal(hit.type) : expression(hit, CSHARP, before);
}

/** The end of `before` that a snippet replaces: a receiver and its dot, where `extern` is missing. */
export function replacedBy(language: string, before: string): string {
  if (language !== "sobakasu" || /\bextern\b/.test(before)) return "";
  return /(?:[\p{L}\p{N}_`.]|::|\[[^[\]]*\])*\.$/u.exec(before)?.[0] ?? "";
}

function inSobakasu(hit: Hit, before: string): string | undefined {
  const receiver = replacedBy("sobakasu", before);
  if (receiver.startsWith(".")) return undefined; // it ends in a call, whose start is unknown
  if (hit.kind === "type") return literal(receiver + hit.type.replaceAll(".", "::"));
  const code = expression(hit, SOBAKASU, before);
  if (code && receiver) return `extern ${literal(receiver)}${code}`;
  return /\bextern\s+$/.test(before) ? code?.replace(/^extern /, "") : code;
}

/** Writes as much of `EXTERN, "signature"` as the line lacks. */
function inAssembly(hit: Hit, before: string): string | undefined {
  if (hit.kind === "type")
    return (
      (before.endsWith("%") ? "" : "%") +
      literal(hit.type.replaceAll("[]", "Array").replaceAll(/[.<>, ]/g, ""))
    );
  if (hit.signature === null) return undefined;
  const signature = literal(hit.signature);
  if (before.split('"').length % 2 === 0) return signature;
  if (/,\s*$/.test(before)) return `"${signature}"`;
  return `${/\bEXTERN\s*$/.test(before) ? "" : "EXTERN"}, "${signature}"`;
}

/** Sobakasu's dialects differ here, so its handlers are left to completion, which knows which. */
export function handlerFor(event: UdonEvent, language: string): string | undefined {
  const label = literal(event.entryPoint);
  if (language === "uasm") return `.export ${label}\n${label}:\n\t$0\n\tJUMP, 0xFFFFFFFC`;
  if (language !== "csharp") return undefined;
  const access = event.virtual ? "public override" : "private";
  const parameters = event.parameters.map(({ type, name }) => `${type} ${name}`).join(", ");
  return `${literal(`${access} ${event.result?.type ?? "void"} ${event.name}(${parameters})`)}\n{\n\t$0\n}`;
}

const WRITERS: Record<string, typeof inCSharp> = {
  csharp: inCSharp,
  sobakasu: inSobakasu,
  uasm: inAssembly,
};

/** `before` is the line up to the cursor. Undefined if the language has no code for the hit. */
export function snippetFor(hit: Hit, language: string, before: string): string | undefined {
  return hit.exposed && hit.kind !== "event" ? WRITERS[language]?.(hit, before) : undefined;
}
