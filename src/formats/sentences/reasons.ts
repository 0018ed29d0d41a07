// The grammar of reasons and remarks, as in "dies of loneliness". They do not affect the rule, but
// their words are listed all the same, so that "dies of crowding half the time" is refused.
import type { Productions } from "./matcher.js";
import { anyOf } from "./words.js";

export const REASONS: Productions = {
  REASON: [
    "AS_IF BY? CAUSES",
    "OWING_TO CAUSES/ITS_NEIGHBOURS",
    "because/since/as/AS_IF EXPLANATION FURTHER*",
    "AS_IF FEELING",
  ],
  /** This may only follow a fate directly, as in "dies from crowding". */
  CAUSED: "BY CAUSES/ITS_NEIGHBOURS",
  REMARK: [
    "NAMED/LIKE? CAUSES",
    "TOO? FEELING out/to? death?",
    "EXPLANATION",
    "a? new CELL/life",
    "the/conway? s? first/second/third/fourth rule/law",
    "poor little? thing/fellow/CELL",
    "nothing happens/changes",
    "sadly/alas/rip/hooray",
  ],
  /** The name that a textbook gives a rule, as in "Death by isolation: ...". */
  LABEL: "LABEL_WORD/TOPIC* TOPIC rule/rules?",

  OWING_TO: ["due/owing/thanks to", "because of"],
  AS_IF: "as if/though",
  OF: ["of/from", "for lack/want of", "as a result/consequence of"],
  BY: ["OF/by/through", "caused/killed/created/produced/born by/from/through", "as in"],
  NAMED: ["THIS_IS? also/often? called/termed/aka", "THIS_IS? also/often? known/REFERRED_TO as"],
  THIS_IS: "this/which is",
  REFERRED_TO: "referred to",
  LIKE: "THIS_IS/like/simulating/representing",
  CAUSES: "CAUSE OTHER_CAUSE*",
  OTHER_CAUSE: [",? or/and BY? CAUSE", ",/BY CAUSE", "BY ITS_NEIGHBOURS"],
  CAUSE: [
    "SCARCITY* a/an/the/its/their? ADJECTIVE/NEED* TOPIC/NEED rule/effects?",
    "natural causes",
    "spontaneous generation",
    "having? AMOUNT ALIVE? NEED/NEIGHBOUR_WORD/TOPIC",
    "SCARCITY ALIVE? NEIGHBOUR_WORD",
    "being/feeling/getting TOO? FEELING",
  ],
  SCARCITY: ["a/an/the? lack/shortage/want/excess/absence/loss/overuse of", "competition for"],
  AMOUNT: ["too many/few/much/little", "not? enough", "no", "just? the right amount/number of"],
  NEIGHBOUR_WORD: "neighbours/neighbour",
  /** This is not a CAUSE, so that "dies of crowding and its neighbours too" is refused. */
  ITS_NEIGHBOURS: [
    "its/their ALIVE? NEIGHBOUR_WORD",
    "its/their/the surrounding/neighbouring cells",
  ],
  EXPLANATION: [
    "WHO/there IS_OR_HAS not/neither/in? TOO? FEELING/CAUSE EXTENT?",
    "NEED IS_OR_HAS TOO? FEELING/ADJECTIVE",
    "NEED run/runs out",
    "WHO does/do/can not have/get/find CAUSE",
    "WHO SUFFERS TO_DEATH?",
    "nobody loves/likes/helps/feeds/supports it/them",
  ],
  EXTENT: ["by ITS_NEIGHBOURS", "for everyone/all/it", "to go around/round"],
  FURTHER: "and/or/nor IS_OR_HAS? TOO? FEELING/CAUSE",
  WHO: ["it/they", "the cell/area/place/neighbourhood/environment/conditions"],
  IS_OR_HAS: anyOf("is are was were has have had gets get feels feel becomes lacks needs finds"),
  TOO: "too/so/very/all/just",
  TO_DEATH: ["to death", "out of NEED", "from/for CAUSE"],

  TOPIC: [
    anyOf(`birth births death deaths survival survivals reproduction overpopulation underpopulation
      crowding crowded overcrowding overcrowded loneliness isolation solitude exposure starvation
      stasis stability balance rebirth revival resurrection creation genesis growth life suffocation
      hunger famine boredom competition congestion equilibrium sustenance persistence colonisation
      colonization extinction depopulation underproduction overproduction procreation breeding
      mating happiness harmony sadness stress disease magic nature birthing unchanged despair neglect
      grief thirst exhaustion asphyxiation abandonment miracle baby newborn offspring division mitosis
      regeneration spawning goldilocks smothering asphyxia crushing malnutrition depletion
      dehydration ennui`),
    "over/under population/crowding/crowded/populated",
    "no change",
    "status quo",
    "steady state",
  ],
  NEED: anyOf(`food resources resource room space air oxygen water light nutrients energy support
    company contact friends companions companionship needs heart age parents partners mates population pressure conditions
    environment`),
  ADJECTIVE: anyOf(`sheer pure natural extreme severe social right good ideal perfect healthy stable
    limited excessive favourable favorable scarce insufficient sufficient low high sexual asexual cell broken old`),
  FEELING: [
    anyOf(`lonely alone isolated crowded overcrowded overpopulated underpopulated hungry starved
      starving suffocated smothered bored sad happy content comfortable stable balanced healthy
      sustained supported right fine cold squeezed squashed crushed miserable cramped exposed weak`),
    "over/under crowded/populated",
  ],
  SUFFERS: anyOf(`starves starve starved suffocates suffocate suffocated chokes freezes withers
    suffers competes runs thrives reproduces reproduce`),
  LABEL_WORD: anyOf("the a rule law of for by from through due to and or cell on"),
};
