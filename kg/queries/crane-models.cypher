// title: Which kinds and models of crane were involved?
// title_zh: 事故涉及哪些种类和型号的起重设备？
// topic: crane
// note: A common model has more accidents without being less safe.
// note_zh: 常见型号的事故自然较多，并不说明它更不安全。
// param top = 20
WITH COUNT { (:Crane:CraneKg) } AS base
MATCH (accident:Accident:CraneKg)-[:INVOLVED]->(crane:Crane:CraneKg)
RETURN crane.kind AS crane, crane.model AS crane_model, count(*) AS accidents, base AS out_of, sum(accident.deaths) AS deaths
ORDER BY accidents DESC, crane, crane_model LIMIT $top
