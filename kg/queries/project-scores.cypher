// title: How safe is each project, by its latest assessment?
// title_zh: 各项目最近一次评估的安全水平如何？
// topic: scores
// note: Scores run from 0 to 100, and higher is safer. `kg projects score` stores them.
// note_zh: 得分为 0 至 100，越高越安全。由 kg projects score 录入。
MATCH (assessment:Assessment:CraneKg {latest: true})-[:ASSESSES]->(project:Project:CraneKg)
RETURN project.name AS project, toString(assessment.date) AS date, assessment.score AS score,
  assessment.level AS level, assessment.weak AS weak
ORDER BY score, project
// picture
MATCH assessed = (assessment:Assessment:CraneKg {latest: true})-[:ASSESSES]->(:Project:CraneKg)
OPTIONAL MATCH weak = (assessment)-[:WEAK_ON]->(:SafetyFactor:CraneKg)
RETURN assessed, weak
