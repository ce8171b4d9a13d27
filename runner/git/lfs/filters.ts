import type { Git } from '../git.ts';

// git-lfs takes hosts from a `.lfsconfig` that an agent could write, so worktrees get these two fixed filters instead.
// They use the mirror's store of objects, and no network.

const VERSION = 'version https://git-lfs.github.com/spec/v1';
const MAX_POINTER_BYTES = 1024;
const SHA256 = process.platform === 'darwin' ? 'shasum -a 256' : 'sha256sum';

const PRELUDE = `set -e; mkdir -p "$LFS_STORE"; file=$(mktemp "$LFS_STORE/XXXXXX.partial"); trap 'rm -f "$file"' EXIT
cat > "$file"; size=$(($(wc -c < "$file"))); oid=
if [ $size -lt ${MAX_POINTER_BYTES} ] && grep -qxF '${VERSION}' "$file"; then
  oid=$(sed -n 's/^oid sha256:\\([0-9a-f]\\{64\\}\\)$/\\1/p' "$file" | head -n 1)
fi`;

const FILTERS = {
  smudge: `${PRELUDE}\nif [ -f "$LFS_STORE/$oid" ]; then cat "$LFS_STORE/$oid"; else cat "$file"; fi`,
  clean: `${PRELUDE}\nif [ -n "$oid" ] || [ $size = 0 ]; then cat "$file"; exit; fi
oid=$(${SHA256} < "$file" | cut -c 1-64); mv "$file" "$LFS_STORE/$oid"
echo '${VERSION}'; echo "oid sha256:$oid"; echo "size $size"`,
  required: 'true',
};

/** For a sandbox's own git, which otherwise takes an unchanged file for an edited pointer. It keeps no object. */
export const SANDBOX_LFS_CONFIG = `[filter "lfs"]\nclean = ${JSON.stringify(
  `LFS_STORE=$(mktemp -d); trap 'rm -rf "$LFS_STORE"' EXIT; (${FILTERS.clean})`,
)}\n`;

/** Git that turns pointers into their content and back. */
export function withLfs(git: Git, store: string): Git {
  const settings = Object.entries(FILTERS).flatMap(([name, value]) => ['-c', `filter.lfs.${name}=${value}`]);
  return git.with({ LFS_STORE: store }, ...settings);
}
