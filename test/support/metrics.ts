/** The value of one series, such as `rounds_total{kind="live"}`; undefined if it is absent. */
export async function metric(staff, series) {
  const { text } = await staff.get('/metrics');
  const line = text.split('\n').find((candidate) => candidate.startsWith(`blackjack_${series} `));
  return line && Number(line.split(' ').at(-1));
}
