// title: What should be checked before a phase of tower-crane work?
// title_zh: 塔机某一作业阶段开始前应检查什么？
// topic: action
// note: The phase is erection, climbing, lifting, dismantling or maintenance. The checks come from the catalogue, not from the reports, and do not replace the maker's manual.
// note_zh: 阶段为 erection（安装）、climbing（顶升）、lifting（吊装）、dismantling（拆卸）或 maintenance（维保）。检查项出自目录而非报告，不能代替使用说明书。
// param phase = "climbing"
// param top = 10
MATCH (accident:Accident:CraneKg {tower_crane: true}) WHERE $phase IN accident.phases
WITH collect(accident) AS found, count(*) AS base
UNWIND found AS accident
MATCH (control:Control:CraneKg)-[:MITIGATES]->(risk:Risk:CraneKg)-[role:CONTRIBUTED_TO]->(accident)
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh,
  count(CASE role.role WHEN 'direct' THEN 1 END) AS as_direct_cause, count(*) AS accidents, base AS out_of,
  control.check AS check, control.check_zh AS check_zh
ORDER BY as_direct_cause DESC, accidents DESC, code LIMIT $top
