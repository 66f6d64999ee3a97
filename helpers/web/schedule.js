// How each skill stands, and which problem comes next.
//
// Every problem dealt is a record "deal/TIME" with its skill and problem. Its result, "right" or
// "missed", is that of the first try. A problem that was passed over has none.
const MASTERY = 3; // right in a row
const PASSED_OVER = 40; // other problems, before a skill that was passed over returns

// The number of other problems before a skill returns. Misses in a row lengthen it too, so that a
// few hard skills cannot crowd out the rest.
function returnsAfter(streak, missed) {
  return missed ? 2 * missed : [6, 15, 60][Math.min(streak, MASTERY) - 1];
}

function allDeals() {
  return work.under("deal/").map(([key, record]) => ({ key, ...record }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

function tally(deals) {
  const results = deals.map(({ result }) => result).filter(Boolean);
  const streak = results.length - 1 - results.lastIndexOf("missed");
  return {
    tried: results.length,
    right: results.filter((result) => result === "right").length,
    streak,
    missed: results.length - 1 - results.lastIndexOf("right"), // in a row, like the streak
    mastered: streak >= MASTERY,
  };
}

function skillTally(skill, deals) {
  return tally(deals.filter((deal) => deal.skill === skill.name));
}

// A miss that is due comes first, then any skill that is due, then a new one in the book's order.
function nextSkill(skills, deals) {
  const ranked = skills.map((skill) => {
    const last = deals.findLastIndex((deal) => deal.skill === skill.name);
    if (last < 0) return { skill, rank: 2, wait: 0 };
    const { streak, missed } = skillTally(skill, deals);
    const gap = deals[last].result || missed ? returnsAfter(streak, missed) : PASSED_OVER;
    const others = deals.length - 1 - last;
    const rank = others === 0 ? 4 : others < gap ? 3 : Number(!missed);
    return { skill, rank, wait: gap - others };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.wait - b.wait)[0].skill;
}

// One not yet seen, at random, or else the one seen longest ago.
function nextProblem(skill, deals) {
  const lastSeen = (problem) => deals.findLastIndex((deal) => deal.problem === problem);
  const problems = Object.keys(skill.problems);
  const oldest = Math.min(...problems.map(lastSeen));
  const candidates = problems.filter((problem) => lastSeen(problem) === oldest);
  return candidates[Math.floor(Math.random() * candidates.length)];
}
