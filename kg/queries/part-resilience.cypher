// title: Which parts of a tower crane have the weakest resilience?
// title_zh: 塔机哪些部位的韧性最弱？
// topic: scores
// note: A tier is a rank and does not say that anything is safe. Out-of-date scores are left out; kg resilience renews them.
// note_zh: 等级只是相互比较，不表示安全。过期的得分不会列出，运行 kg resilience 可更新。
// param top = 15
MATCH (store:Store:CraneKg)
MATCH (rating:Resilience:CraneKg)-[:RATES]->(part:CranePart:CraneKg)
WHERE rating.revision = store.catalogue + '-' + coalesce(store.accidents_digest, 0) AND rating.score IS NOT NULL
RETURN part.code AS code, part.name AS name, part.name_zh AS name_zh, rating.accidents AS accidents,
  rating.score AS score, rating.low AS low, rating.high AS high, rating.tier AS tier
ORDER BY score, code LIMIT $top
// picture
MATCH (store:Store:CraneKg)
MATCH path = (rating:Resilience:CraneKg)-[:RATES]->(part:CranePart:CraneKg)
WHERE rating.revision = store.catalogue + '-' + coalesce(store.accidents_digest, 0) AND rating.score IS NOT NULL
WITH path, part ORDER BY rating.score, part.code LIMIT $top
OPTIONAL MATCH located = (:Risk:CraneKg)-[:LOCATED_IN]->(part)
RETURN path, located
