export const UNDEFINED = Symbol("undefined");
export const ERROR = Symbol("error");

/** What can be written as a literal. An integer is a `bigint` of 64 bits, and a real is a `number`. */
export type Scalar = typeof UNDEFINED | typeof ERROR | boolean | bigint | number | string;
