/** An agent's words. Its `code` and **bold** are set apart; all of it stays text. */
export function Said({ words }: { words: string }) {
  const parts = words.trim().split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/);
  return (
    <p class="said" tabIndex={0}>
      {parts.map((part, index) => {
        if (index % 2 === 0) return part;
        return part[0] === "`" ? <code key={index}>{part.slice(1, -1)}</code> : <b key={index}>{part.slice(2, -2)}</b>;
      })}
    </p>
  );
}
