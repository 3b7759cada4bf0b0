SELECT t.name AS table_name, t.type = 'view' AS is_view, c.name AS column_name, c.type AS data_type,
  c."notnull" = 1 OR (c.pk > 0 AND upper(c.type) = 'INTEGER') AS not_null, c.pk > 0 AS is_key,
  (SELECT f."table" || coalesce('.' || f."to", '') FROM pragma_foreign_key_list(t.name) AS f
    WHERE f."from" = c.name) AS refers_to
FROM (SELECT name, type FROM sqlite_master
  WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*' AND {filter}
  LIMIT -1) AS t, pragma_table_xinfo(t.name) AS c
WHERE c.hidden <> 1
ORDER BY t.name, c.cid
