import type { Readable, Writable } from 'node:stream';
import type { Gateway } from '../network/gateway.ts';
import type { Gpu } from './gpu.ts';
import type { Enforcement, Limits } from './limits.ts';

/**
 * Where things appear inside a sandbox that `hasFixedPaths`, so that output and caches do not depend on a host path.
 * Toolchains keep their host paths, so these lie under a name that no host uses.
 */
export const INSIDE = {
  worktree: '/sluice/work',
  home: '/sluice/home',
  history: '/sluice/history',
  attachments: '/sluice/attachments',
} as const;

export interface Mount {
  source: string;
  target: string;
}

/** All that a sandboxed command can see, beyond the system's and the user's read-only toolchains. */
export interface Confinement {
  /** The command's folder. Without one it gets an empty folder. */
  worktree?: { path: string; writable: boolean };
  /** A host folder that becomes its writable home. Without one it gets a throw-away home. */
  home?: string;
  readOnly: Mount[];
  /**
   * Folders that appear writable, though the writes are thrown away. Only where `Sandbox.hasOverlays`.
   * A target may lie in the worktree: a writable one gains the empty folder, and a read-only one must have it.
   */
  overlays?: Mount[];
  /** Its only way out. Without one it has no network. */
  gateway?: Gateway;
  /** Added to a minimal environment. Nothing is inherited from the runner. */
  env: Record<string, string>;
  /** Kills the command and everything that it started. */
  signal: AbortSignal;
}

export interface SandboxedProcess {
  /** Writing after the command has gone is harmless. */
  stdin: Writable;
  stdout: Readable;
  /** If the command was killed for passing a limit, the last line says so. */
  stderr: Readable;
  /**
   * The exit code, once the command and all its children are gone: 127 if it was not found, and above 128
   * if it was killed. Rejects with `sandbox.unavailable` if the sandbox itself did not start.
   */
  exited: Promise<number>;
}

export interface Sandbox {
  readonly name: string;
  /** Whether `Confinement.overlays` works on this machine. Where it does not, the caller copies. */
  readonly hasOverlays: boolean;
  /**
   * Whether things appear at `INSIDE` and at their mounts' targets. If not, they stay at their sources. The sandbox
   * then mends the variables and the gateway's files, and whoever writes a path elsewhere asks `pathIn`.
   */
  readonly hasFixedPaths: boolean;
  readonly enforcement: Enforcement;
  start(command: string[], confinement: Confinement): SandboxedProcess;
}

export function pathIn({ hasFixedPaths }: Sandbox, { source, target }: Mount): string {
  return hasFixedPaths ? target : source;
}

/** What the owner opens to every command. Each back end takes those that apply to it. */
export interface Openings {
  gpu?: Gpu;
  openLoopback?: boolean;
}

export type Start = (
  command: string[],
  confinement: Confinement,
  limits: Limits,
  openings?: Openings,
) => SandboxedProcess;

/** A sandbox before the owner's settings are bound to it. */
export interface BackEnd extends Omit<Sandbox, 'start'> {
  start: Start;
}
