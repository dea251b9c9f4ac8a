// Games for the tests to paste.

/** Nine Holes: Black is lost after 2... b3, and resigns. */
export const SHORT = '[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n1. a1 a3 2. b1 b3 1-0';

export const CLUB = `[Event "Spring cup"]
[Date "2026.03.07"]
[Round "4"]
[White "Zoë"]
[Black "Ödön"]

1. a1 a3 2. b1 b3 3. c1 1-0

[White "Cy"]

1. a1 a1 *

Friendly
1. b2 a1 2. c3 1/2-1/2
`;

export const LONG_GAME = "six-mens-morris";

/** An unfinished game of 41 plies between two of the server's weak players, as PGN in which Black resigns. */
export async function longRecord(address) {
  const ask = async (route, body) => {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${address}api/${route}?game=${LONG_GAME}`, request)).json();
  };
  for (let seed = 0; ; ++seed) {
    const moves = [];
    while (moves.length < 42 && moves.every(Boolean))
      moves.push((await ask("move", { moves, level: "easy", seed })).move);
    if (moves.pop()) return { moves, text: `[White "Ann"]\n[Black "Bo"]\n\n${moves.join(" ")} 1-0` };
  }
}
