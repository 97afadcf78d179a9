/** What the editor can do with one open file, whatever its language. */
import type { TextEdit } from "vscode-languageserver";
import type { Vocabulary } from "../catalog/vocabulary";
import type { Host } from "../classad/run";
import type { SubmitDescription } from "../submit/description";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import * as ads from "./ads";
import { complete } from "./completion";
import { definitionsAt } from "./definition";
import { foldingRanges } from "./folding";
import { hover } from "./hover";
import { type Site, policySites, queueSites } from "./lenses";
import type { OpenFile } from "./open-file";
import { outline } from "./outline";
import { referencesAt } from "./references";
import { prepareRename, rename } from "./rename";
import { semanticTokens } from "./semantic-tokens";
import { signatureHelp } from "./signature-help";
import * as submit from "./submit";

export interface Features {
  complete(offset: number): ReturnType<typeof complete>;
  hover(offset: number): ReturnType<typeof hover>;
  outline(): ReturnType<typeof outline>;
  foldingRanges(): ReturnType<typeof foldingRanges>;
  signatureHelp?(offset: number): ReturnType<typeof signatureHelp>;
  definitions?(offset: number): ReturnType<typeof definitionsAt>;
  references?(offset: number, withDefinitions: boolean): ReturnType<typeof referencesAt>;
  prepareRename?(offset: number): ReturnType<typeof prepareRename>;
  rename?(offset: number, name: string): ReturnType<typeof rename>;
  semanticTokens?(): ReturnType<typeof semanticTokens>;
  format?(): TextEdit[];
  evaluate?(selection: Span): string;
  jobAd?(): string;
  lensSites?(): Site[];
}

export function configFeatures(file: OpenFile): Features {
  return {
    complete: (offset) => complete(file, offset),
    hover: (offset) => hover(file, offset),
    outline: () => outline(file),
    foldingRanges: () => foldingRanges(file),
    signatureHelp: (offset) => signatureHelp(file, offset),
    definitions: (offset) => definitionsAt(file, offset),
    references: (offset, withDefinitions) => referencesAt(file, offset, withDefinitions),
    prepareRename: (offset) => prepareRename(file, offset),
    rename: (offset, name) => rename(file, offset, name),
    semanticTokens: () => semanticTokens(file),
    lensSites: () => policySites(file),
  };
}

export function submitFeatures(file: { description: SubmitDescription; vocabulary: Vocabulary }): Features {
  return {
    complete: (offset) => submit.complete(file, offset),
    hover: (offset) => submit.hover(file, offset),
    outline: () => submit.outline(file),
    foldingRanges: () => submit.foldingRanges(file),
    signatureHelp: (offset) => submit.signatureHelp(file, offset),
    definitions: (offset) => submit.definitionsAt(file, offset),
    jobAd: () => submit.jobAdText(file),
    lensSites: () => queueSites(file),
  };
}

export function adFeatures(file: { source: Source; vocabulary: Vocabulary; host: Host }): Features {
  return {
    complete: (offset) => ads.complete(file, offset),
    hover: (offset) => ads.hover(file, offset),
    outline: () => ads.outline(file),
    foldingRanges: () => ads.foldingRanges(file),
    format: () => ads.format(file),
    evaluate: (selection) => ads.evaluateSelection(file, selection),
  };
}
