SELECT t.oid::regclass::text AS table_name, t.relkind IN ('v', 'm') AS is_view,
  td.description AS table_comment, quote_ident(c.attname) AS column_name,
  format_type(c.atttypid, c.atttypmod) AS data_type, c.attnotnull AS not_null,
  EXISTS (SELECT FROM pg_constraint k
    WHERE k.conrelid = t.oid AND k.contype = 'p' AND c.attnum = ANY (k.conkey)) AS is_key,
  (SELECT k.confrelid::regclass::text || '.' || quote_ident(f.attname) FROM pg_constraint k
    JOIN pg_attribute f ON f.attrelid = k.confrelid AND f.attnum = k.confkey[array_position(k.conkey, c.attnum)]
    WHERE k.conrelid = t.oid AND k.contype = 'f' LIMIT 1) AS refers_to,
  cd.description AS column_comment
FROM pg_class t
JOIN pg_namespace n ON n.oid = t.relnamespace
JOIN pg_attribute c ON c.attrelid = t.oid AND c.attnum > 0 AND NOT c.attisdropped
LEFT JOIN pg_description td ON td.objoid = t.oid AND td.classoid = 'pg_class'::regclass AND td.objsubid = 0
LEFT JOIN pg_description cd ON cd.objoid = t.oid AND cd.classoid = 'pg_class'::regclass AND cd.objsubid = c.attnum
WHERE t.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT t.relispartition
  AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(t.oid, c.attnum, 'SELECT')
ORDER BY NOT pg_table_is_visible(t.oid), n.nspname, t.relname, c.attnum
