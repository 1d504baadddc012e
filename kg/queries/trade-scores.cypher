// title: Which trades have the most workers at risk?
// title_zh: 哪些工种的高风险工人最多？
// topic: scores
// note: Each worker's latest score, from 0 (safe) to 1. At risk is grade 3 or 4. `kg workers score` stores them.
// note_zh: 取每名工人最近一次得分，0 为安全，1 为最高。3、4 级计为高风险。由 kg workers score 录入。
MATCH (assessment:Assessment:CraneKg {latest: true})-[:ASSESSES]->(:Worker:CraneKg)
RETURN assessment.trade AS trade, count(CASE WHEN assessment.grade > 2 THEN 1 END) AS at_risk, count(*) AS out_of,
  round(avg(assessment.score), 3) AS score
ORDER BY at_risk DESC, score DESC, trade
