/** @file The shapes of what the game sends. docs/designers/why.md describes the fields of an explanation. */

/**
 * Where time stands, sent with every frame.
 * @typedef {object} Moment
 * @property {string} title
 * @property {'live' | 'past' | 'recording'} mode
 * @property {number} time that is shown
 * @property {number} from the earliest that can be
 * @property {number} to the latest
 * @property {number} step seconds in a step
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} level changes with the level's picture; 0 for none
 * @property {number} edition changes when the timeline has to be read afresh
 * @property {number} next the timeline's entry to ask for next
 * @property {number} notices changes with them
 * @property {boolean} behind more of the timeline is to come
 * @property {boolean} astray the replay has not done what was recorded
 * @property {boolean} clipped a layer has more shapes than are sent
 * @property {Seeking} [seeking] in place of all the rest, while the game is on its way to another moment
 */

/** @typedef {{time: number, share: number}} Seeking the moment that is sought, and how much of the way is done */

/**
 * @typedef {object} Shape
 * @property {string} type
 * @property {number} layer its bit
 * @property {number} color as 0xRRGGBBAA
 * @property {boolean} filled
 * @property {boolean} dashed
 * @property {number} object
 * @property {string} what
 * @property {number} x
 * @property {number} y
 * @property {number[]} rest its other numbers, as packet.h lists them
 * @property {string} text
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, value: number}} Cell */
/**
 * @typedef {object} Entry
 * @property {number} time
 * @property {number} agent
 * @property {number} value an intensity, the seconds of a bark, or for a plan the id of the latest reload
 * @property {string} type
 * @property {string} who
 * @property {string} name
 * @property {string} detail
 */
/** @typedef {{moment: Moment, shapes: Shape[], cells: Cell[], entries: Entry[]}} Frame */

/** @typedef {{'#': number, label: string}} Reference an object, a memory, or with 0 a point */
/** @typedef {null | undefined | boolean | number | string | Reference | object} Value */
/** @typedef {{file?: string, line?: number}} Located */
/** @typedef {Located & {name: string}} Definition */
/** @typedef {{name: string, input?: number, value: number}} Factor */
/** @typedef {{priority: number, factors?: Factor[], intent?: string, verdict: string, text: string}} Ranking */
/** @typedef {Definition & Ranking & {unrated?: boolean, obstacle?: Obstacle}} Option */
/** @typedef {Definition & {arg?: Reference, arg_label?: string, cost: number, metres?: number}} Step */

/**
 * @typedef {object} Decision
 * @property {number} time
 * @property {string} woken_by
 * @property {string} [goal]
 * @property {Reference} [subject]
 * @property {string} [subject_label]
 * @property {Step[]} steps
 * @property {number} cost
 * @property {Option[]} goals
 * @property {Option[]} intents
 * @property {number} [repeats]
 * @property {{time: number, reason: string, message?: string}} [ending]
 */

/**
 * @typedef {object} Memory
 * @property {string} type
 * @property {string} [kind]
 * @property {Reference} [about]
 * @property {Reference} [teller]
 * @property {Reference} position
 * @property {number} confidence
 * @property {number} age
 * @property {boolean} visible
 * @property {boolean} dismissed
 */

/** @typedef {{verdict: string, text: string}} Verdict */
/** @typedef {Verdict & {subject: Reference, enemy: boolean, meter: number, rate: number, factors: Factor[]}} Sight */
/** @typedef {Verdict & {kind: string, source?: Reference}} Noise */

/**
 * @typedef {object} Squad
 * @property {string} [tactic]
 * @property {string} [stage]
 * @property {{agent: Reference, role?: string, order?: {name: string, status: string, reason?: string}}[]} members
 * @property {(Definition & {priority: number, verdict: string, reason?: string})[]} tactics
 */

/**
 * A tuning value, and where it came from. A number that is a string is infinity.
 * @typedef {object} TuningOrigin
 * @property {number | string} value
 * @property {'default' | 'character' | 'game' | 'parked'} source
 * @property {number | string} base
 * @property {string} [character]
 * @property {number} [factor]
 * @property {string} [difficulty]
 */
/** @typedef {TuningOrigin & Located} Tuned */

/**
 * An agent, or with few of these an entity or a place.
 * @typedef {object} Traits
 * @property {Reference} id
 * @property {string} type
 * @property {string} text
 * @property {string} [character]
 * @property {string} [kind]
 * @property {string} [team]
 * @property {string} [stance]
 * @property {string} [aspect]
 * @property {string} [awareness]
 * @property {number} awareness_rank
 * @property {number} alarm
 * @property {Reference} [target]
 * @property {string} [action]
 * @property {number} stage
 * @property {number} stages
 * @property {Record<string, Value>} facts
 * @property {Record<string, Value>} vars
 * @property {Record<string, Tuned>} tuning
 * @property {Record<string, Value>} props
 * @property {Memory[]} memories
 * @property {{subject: Reference, meter: number, in_sight: boolean}[]} meters
 * @property {Record<string, Shared>} [shared]
 * @property {Reference[]} claims
 * @property {{name: string, arg?: Reference, reason?: string}[]} barred
 * @property {Squad} [squad]
 * @property {Squad} [meeting]
 * @property {Squad['tactics']} [meetings] what became of its last try at each
 * @property {Decision[]} [history]
 */
/** @typedef {Traits & Decision} Described */
/** @typedef {{scope: string, available?: number, reservations: {agent: Reference, amount: number}[]}} Shared */

/** @typedef {Definition & {actions: (Definition & {cost?: number})[]}} Character */
/** @typedef {Definition & {kind: string}} Callback */
/** @typedef {Located & {kind: string, action?: string}} Obstacle */
/** @typedef {{facts: Definition[], queries: Definition[], languages: Definition[]}} Definitions */
/** @typedef {Definitions & {characters: Character[], callbacks: Callback[]}} Scripts */
/** @typedef {{steps?: Step[], cost?: number, extra_cost?: number, best?: {cost: number}}} Found */
/** @typedef {Found & {obstacle?: Obstacle}} Attempt */
/** @typedef {Attempt & {goal: string, verdict: string, text: string, elsewhere?: boolean}} Trial */
/** @typedef {{score?: number, factors?: Factor[], assumed?: boolean, test?: string, reason?: string}} Judgement */
/** @typedef {Point & Judgement & {id?: Reference, position: Reference, status: string, text: string}} Candidate */
/** @typedef {Definition & {text: string, candidates: Candidate[]}} QueryReport */
/** @typedef {{text: string, goals: Trial[], queries?: QueryReport[]}} Findings */
/** @typedef {Located & Findings & {action: string, status: string}} WhyNot */

/** @typedef {Located & {message: string, source?: string, traceback?: string | null}} Fault */
/** @typedef {Definition & {kind: string}} Change */
/**
 * @typedef {object} Notice
 * @property {number} id higher for a later one
 * @property {number} time
 * @property {'reload' | 'refused' | 'error'} type
 * @property {Fault[]} [faults]
 * @property {{added?: Change[], removed?: Change[], changed?: Change[]}} [changes]
 * @property {Change[]} [gained] the goals and actions that a character has been given
 * @property {Change[]} [lost]
 */

/** @typedef {{name: string, label: string, group: string, key?: string, obstacle?: string}} Button */
/** @typedef {Button & {on?: boolean, order?: boolean}} Control */
/**
 * @typedef {object} Offer
 * @property {Control[]} [controls]
 * @property {Reference} [player]
 * @property {string} [status]
 * @property {string} [alert]
 * @property {Reference[]} [teammates]
 * @property {{id: number, time: number, text: string}} [news]
 * @property {string} [complaint]
 * @property {boolean} [drags]
 * @property {boolean} [rewinds]
 */

export {};
