// The grammar of a rule's sentences. A sentence is refused unless the grammar accounts for every word.
// matcher.ts explains the notation, and sentence.ts and counts.ts give the phrases their meaning.
import { Grammar, type Productions } from "./matcher.js";
import { REASONS } from "./reasons.js";
import { ALIVE, anyOf, CELL, DEAD } from "./words.js";

const STRUCTURE: Productions = {
  SENTENCE: "PART* PREDICATE PART*",
  PART: [
    "REASON/ONLY_IF/UNLESS/CLAUSE/TIME/OTHERWISE/ASIDE/NEWBORN",
    "in/for? SUBJECT",
    "WHICH MORE_FACTS*",
    "CONDITION MORE_FACTS*",
    "WHETHER",
    "in/by/from? LABEL",
    anyOf(", and then also similarly likewise finally too always still"),
  ],
  CLAUSE: "IF FACTS",
  ONLY_IF: ["IF_AND? only CLAUSE", "only CONDITION"],
  UNLESS: ["unless FACTS", "except CLAUSE", "except CONDITION"],
  IF: [
    "if/when/whenever/because/since/where/provided",
    "in the? case that/when/where?",
    "as/so long as",
  ],
  IF_AND: "if/when and",
  FACTS: "SUBJECT? WHICH/WHETHER? FACT MORE_FACTS*",
  WHICH: "that/which FACT",
  WHETHER: ",/(? whether? WHO_IS? EITHER_STATE ,/)?",
  MORE_FACTS: ",? and/but IF? MENTION? FACT",
  FACT: "CONDITION/DESCRIPTION",
  DESCRIPTION: "is/are currently/already/now/still? EITHER_STATE/A_STATE",
  WHO_IS: "it/they is/are",
  ASIDE: [
    "( PART PART* )",
    "( MENTION/NEWBORN? PREDICATE )",
    "( REMARK )",
    "( BY REMARK/ITS_NEIGHBOURS )",
  ],
  TIME: [
    "in/on/to/into/for/at/during/onto/until/by/from? the? next/following STEP",
    "through to? the next/following STEP",
    "in/on/at? each/every STEP",
  ],
  STEP: ["generation/step/turn/tick/round/iteration/move/timestep", "time step"],
  OTHERWISE: [
    "otherwise/else",
    "everything else",
    "in? all/any/every other case/cases/situation/situations",
    "LINK? any other number OF_NEIGHBOURS?",
  ],
  OF_NEIGHBOURS: "of NEIGHBOURS",
};

const CELLS: Productions = {
  SUBJECT: "MENTION/INTRODUCTION",
  /** Refers back to the cell that the sentence is about. */
  MENTION: ["it/they", "the/that/this/those STATE? CELL/OCCUPANT"],
  INTRODUCTION: [
    "DETERMINER* OTHER* currently? EITHER_STATE/STATE? CELL/OCCUPANT",
    "DETERMINER* OTHER OTHER*",
    "all/each/any",
  ],
  DETERMINER: "a/an/any/each/every/all/the",
  OTHER: ["other/others/remaining/rest", "rest of the"],
  /** In "a new cell is born in an empty square", the square is the subject. */
  NEWBORN: ["a/an? CELL/OCCUPANT &WILL_BE_BORN", "DETERMINER? new ALIVE? CELL/OCCUPANT &THEN_BORN"],
  THEN_BORN: "CONDITION/WHICH? WILL_BE_BORN",
  WILL_BE_BORN: "AUXILIARY* BORN/BECOMES_ALIVE",
  A_STATE: ["a/an? STATE CELL", "STATE !CELL"],
  EITHER_STATE: ["ALIVE or DEAD", "DEAD or ALIVE"],
  STATE: "ALIVE/DEAD",
  OCCUPANT: "counter/counters/organism/organisms",
  ALIVE,
  DEAD,
  CELL,
};

const COUNTS: Productions = {
  CONDITION: [
    "LINK OTHER_THAN? QUANTITY MORE_QUANTITIES* NEAR_CELLS",
    "LINK OTHER_THAN? TERM MORE_TERMS* NO_MORE?",
    // Without a LINK such as "with", "2 live cells" would be the subject of the sentence.
    "OTHER_THAN? STATED_TERM/TERM MORE_STATED/MORE_TERMS* !NEAR_CELLS",
  ],
  LINK: [
    "with/having/touching",
    "currently/also/still? has/have/touches",
    "does/do NOT? have",
    "is/are? currently? NEXT_TO/touching",
    "there is/are",
  ],
  NEXT_TO: ["surrounded by", "adjacent/next to"],
  OTHER_THAN: "other than",
  NO_MORE: ",/(? no more ,/and? no fewer/less )?",
  TERM: ["QUANTITY NEIGHBOURS", "QUANTITY"],
  STATED_TERM: "QUANTITY NEIGHBOURS_ARE",
  MORE_STATED: "JOIN STATED_TERM",
  MORE_TERMS: "JOIN TERM",
  MORE_QUANTITIES: "JOIN QUANTITY",
  JOIN: [",? or/and/but", ","],
  QUANTITY: "EXACTLY* AT_MOST/AT_LEAST/FEWER/MORE/RANGE/ODD/EVEN/ANY/NONE/EXACT",
  EXACTLY: "exactly/precisely/either/just/only/all",
  AT_MOST: [
    "at most NUMBER",
    "up to NUMBER",
    "no/not more/greater than NUMBER",
    "fewer/less than or equal to NUMBER",
    "NUMBER NEIGHBOURS? or fewer/less !than",
  ],
  AT_LEAST: [
    "at least NUMBER",
    "no/not fewer/less than NUMBER",
    "more/greater than or equal to NUMBER",
    "NUMBER NEIGHBOURS? or more/greater !than",
  ],
  FEWER: ["fewer/less than NUMBER", "under/below NUMBER"],
  MORE: ["more/greater than NUMBER", "over/above NUMBER"],
  RANGE: ["between NUMBER and NUMBER INCLUSIVE?", "from? NUMBER to/through NUMBER INCLUSIVE?"],
  INCLUSIVE: ["inclusive", "( inclusive )"],
  ODD: "an odd number of?",
  EVEN: "an even number of?",
  ANY: "any number of?",
  NONE: "none/no",
  EXACT: "NUMBER",
  NUMBER: "#",

  NEIGHBOURS: ["AROUND that/which is/are STATE", "AROUND &alive/dead STATE !CELL", "AROUND"],
  NEIGHBOURS_ARE: "AROUND is/are STATE !CELL",
  AROUND: [
    "OF_ITS? STATE? neighbouring/neighbour/adjacent/surrounding STATE? CELL/OCCUPANT",
    "OF_ITS? other? STATE? CELL/OCCUPANT AROUND_IT",
    "OF_ITS? other? STATE? neighbour/neighbours AROUND_IT?",
  ],
  OF_ITS: "of its/their/the 8?",
  AROUND_IT: "around/surrounding/touching/NEXT_TO it/them",
  NEAR_CELLS: "other? STATE? CELL/OCCUPANT",
};

const FATES: Productions = {
  PREDICATE: "AUXILIARY* NOT/ONLY? FATE TIME? ,? CAUSED?",
  AUXILIARY: "will/shall/must/does/do/always/also/then/still/CAN",
  CAN: "can",
  NOT: "not/never",
  ONLY: "only",
  FATE: anyOf(`DEAD_ANYWAY ALIVE_ANYWAY UNCHANGED SURVIVES STAYS_DEAD BORN BECOMES_ALIVE DIES IS_ALIVE
    IS_DEAD LIVES`),
  DEAD_ANYWAY: ["DIES or STAYS_DEAD", "STAYS_DEAD or DIES"],
  ALIVE_ANYWAY: ["BORN/BECOMES_ALIVE or SURVIVES", "SURVIVES or BORN/BECOMES_ALIVE"],
  UNCHANGED: ["STAYS/IS THE_SAME", "keep/keeps its/their current? state", "not change"],
  THE_SAME: ["the same", "unchanged", "as WHO_IS", "in the same state"],
  SURVIVES: [
    "survive/survives",
    "live/lives on !the",
    "STAYS A_LIVE_CELL",
    "continue/continues to live",
    "continue/continues/keep/keeps living",
  ],
  STAYS_DEAD: "STAYS A_DEAD_CELL",
  BORN: [
    "IS born/reborn/revived/resurrected",
    "IS brought back? to life",
    "IS a birth cell",
    "come/comes/spring/springs back? to life",
    "revive/revives",
  ],
  BECOMES_ALIVE: "BECOMES A_LIVE_CELL",
  DIES: [
    "die/dies off/out?",
    "perish/perishes/disappear/disappears/vanish/vanishes",
    "IS killed/removed",
    "BECOMES A_DEAD_CELL",
  ],
  IS_ALIVE: "IS A_LIVE_CELL",
  IS_DEAD: "IS A_DEAD_CELL",
  LIVES: ["live/lives ,? unchanged", "live/lives !CELL/or/neighbour/neighbours"],
  IS: "is/are/be also/always/then/still?",
  STAYS: ["stay/stays/remain/remains", "continue/continues to be", "keep/keeps being"],
  BECOMES: ["become/becomes/come/comes/switch/switches/go/goes", "turn/turns into?", "IS turned"],
  A_LIVE_CELL: "a/an? new? ALIVE CELL?",
  A_DEAD_CELL: "a/an? DEAD CELL?",
};

export const GRAMMAR: Grammar = new Grammar({
  ...STRUCTURE,
  ...CELLS,
  ...COUNTS,
  ...FATES,
  ...REASONS,
});
