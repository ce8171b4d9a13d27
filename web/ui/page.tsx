import { type ReactNode, useId } from 'react';

export function Page({ width, children }: { width: 'narrow' | 'wide'; children: ReactNode }): ReactNode {
  const limit = width === 'narrow' ? 'max-w-2xl' : 'max-w-7xl';
  return <main className={`mx-auto w-full space-y-5 px-4 py-5 sm:px-6 ${limit}`}>{children}</main>;
}

export function PageTitle({ children }: { children: ReactNode }): ReactNode {
  return <h1 className="text-xl font-semibold tracking-tight">{children}</h1>;
}

interface SectionProps {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex items-center gap-2 text-sm text-muted">
        <h2 id={id} className="font-semibold text-ink">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** In place of a list that has nothing in it. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="card px-4 py-12 text-center text-muted">{children}</p>;
}

/** A whole page that has one thing to say. */
export function Splash({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-[80dvh] max-w-md flex-col items-center justify-center gap-4 p-6 text-center">
      <img src="/icon.svg" alt="" className="size-10" />
      <PageTitle>{title}</PageTitle>
      {children}
    </main>
  );
}
