//! The built-in functions that are known to change nothing, wait for nothing and read no files.

use crate::disclosure::Dialect;

const COMMON: &str = "\
    abs acos asin atan atan2 avg ceil ceiling coalesce concat concat_ws cos count cume_dist \
    current_date current_time current_timestamp date degrees dense_rank exp first_value floor \
    format json_array json_object lag last_value lead length ln log log10 lower ltrim max min mod \
    nth_value ntile nullif octet_length percent_rank pi pow power radians rank replace round \
    row_number rtrim sign sin sqrt substr substring sum tan time trim upper";

const SQLITE: &str = "\
    acosh asinh atanh bm25 char cosh datetime generate_series glob group_concat hex highlight if \
    ifnull iif instr json json_array_length json_each json_error_position json_extract \
    json_group_array json_group_object json_insert json_patch json_pretty json_quote json_remove \
    json_replace json_set json_tree json_type json_valid jsonb jsonb_array jsonb_each \
    jsonb_extract jsonb_group_array jsonb_group_object jsonb_insert jsonb_object jsonb_patch \
    jsonb_remove jsonb_replace jsonb_set jsonb_tree julianday like likelihood likely log2 median \
    percentile percentile_cont percentile_disc pragma_foreign_key_check pragma_foreign_key_list \
    pragma_index_info pragma_index_list pragma_index_xinfo pragma_table_info pragma_table_list \
    pragma_table_xinfo printf quote random randomblob sinh snippet soundex sqlite_source_id \
    sqlite_version strftime string_agg tanh timediff total trunc typeof unhex unicode unistr \
    unistr_quote unixepoch unlikely zeroblob";

const SERVERS: &str = "\
    all any any_value ascii bit_and bit_count bit_length bit_or bit_xor char_length \
    character_length chr cot cube current_user greatest grouping json_arrayagg json_exists \
    json_objectagg json_query json_value least left localtime localtimestamp lpad md5 now \
    percentile_cont percentile_disc position regexp_instr regexp_like regexp_replace \
    regexp_substr repeat reverse right rollup row rpad session_user some stddev stddev_pop \
    stddev_samp timestamp to_char user var_pop var_samp variance version";

const POSTGRES: &str = "\
    acosd acosh age array array_agg array_append array_cat array_dims array_fill array_length \
    array_lower array_ndims array_position array_positions array_prepend array_remove \
    array_replace array_reverse array_sample array_shuffle array_sort array_to_json \
    array_to_string array_upper asind asinh atan2d atand atanh bool bool_and bool_or btrim \
    cardinality casefold cbrt clock_timestamp col_description convert_from convert_to corr cosd \
    cosh covar_pop covar_samp current_catalog current_database current_schema current_schemas \
    date_add date_bin date_part date_subtract date_trunc daterange decode div encode enum_first \
    enum_last enum_range erf erfc every factorial family float4 float8 format_type gcd \
    gen_random_uuid generate_series generate_subscripts get_bit get_byte has_column_privilege \
    has_schema_privilege has_table_privilege hashtext host initcap int2 int4 int4multirange \
    int4range int8 int8range isempty isfinite json json_agg json_array_elements \
    json_array_elements_text json_array_length json_build_array json_build_object json_each \
    json_each_text json_extract_path json_extract_path_text json_object_agg json_object_keys \
    json_populate_record json_populate_recordset json_scalar json_serialize json_strip_nulls \
    json_to_record json_to_recordset json_typeof jsonb_agg jsonb_array_elements \
    jsonb_array_elements_text jsonb_array_length jsonb_build_array jsonb_build_object jsonb_each \
    jsonb_each_text jsonb_exists jsonb_exists_all jsonb_exists_any jsonb_extract_path \
    jsonb_extract_path_text jsonb_insert jsonb_object jsonb_object_agg jsonb_object_keys \
    jsonb_path_exists jsonb_path_match jsonb_path_query jsonb_path_query_array \
    jsonb_path_query_first jsonb_populate_record jsonb_populate_recordset jsonb_pretty jsonb_set \
    jsonb_set_lax jsonb_strip_nulls jsonb_to_record jsonb_to_recordset jsonb_typeof justify_days \
    justify_hours justify_interval lcm lower_inc lower_inf make_date make_interval make_time \
    make_timestamp make_timestamptz masklen min_scale mode multirange network normalize \
    num_nonnulls num_nulls numrange obj_description overlay parse_ident pg_column_size \
    pg_database_size pg_get_constraintdef pg_get_expr pg_get_function_arguments \
    pg_get_function_result pg_get_functiondef pg_get_indexdef pg_get_serial_sequence \
    pg_get_triggerdef pg_get_userbyid pg_get_viewdef pg_indexes_size \
    pg_relation_size pg_size_bytes pg_size_pretty pg_table_is_visible pg_table_size \
    pg_total_relation_size pg_typeof phraseto_tsquery plainto_tsquery point quote_ident \
    quote_literal quote_nullable random random_normal range_agg range_intersect_agg range_merge \
    regexp_count regexp_match regexp_matches regexp_split_to_array regexp_split_to_table \
    regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy \
    row_to_json scale setweight sha224 sha256 sha384 sha512 shobj_description sind sinh \
    split_part starts_with statement_timestamp string_agg string_to_array string_to_table strpos \
    tand tanh text timezone to_ascii to_bin to_date to_hex to_json to_jsonb to_number to_oct \
    to_regclass to_regtype to_timestamp to_tsquery to_tsvector transaction_timestamp translate \
    trim_array trim_scale trunc ts_headline ts_rank ts_rank_cd tsrange tstzrange unistr unnest \
    upper_inc upper_inf uuid_extract_timestamp uuidv4 uuidv7 websearch_to_tsquery width_bucket \
    xpath xpath_exists";

const MYSQL: &str = "\
    adddate addtime bin bin_to_uuid char charset coercibility collation conv convert_tz crc32 \
    curdate curtime database date_add date_format date_sub datediff day dayname dayofmonth \
    dayofweek dayofyear elt export_set field find_in_set from_base64 from_days from_unixtime \
    get_format group_concat hex hour if ifnull inet6_aton inet6_ntoa inet_aton inet_ntoa insert \
    instr is_ipv4 is_ipv6 is_uuid isnull json_array_append json_array_insert json_contains \
    json_contains_path json_depth json_extract json_insert json_keys json_length json_merge \
    json_merge_patch json_merge_preserve json_overlaps json_pretty json_quote json_remove \
    json_replace json_search json_set json_storage_size json_type json_unquote json_valid \
    last_day lcase locate log2 make_set makedate maketime median microsecond mid minute month \
    monthname nvl oct ord period_add period_diff point quarter quote rand schema sec_to_time \
    second sha sha1 sha2 soundex space st_area st_asgeojson st_astext st_centroid st_contains \
    st_distance st_distance_sphere st_geomfromgeojson st_geomfromtext st_intersects st_latitude \
    st_length st_longitude st_srid st_within st_x st_y std str_to_date strcmp subdate \
    substring_index subtime sysdate time_format time_to_sec timediff timestampadd timestampdiff \
    to_base64 to_days to_seconds truncate ucase unhex unix_timestamp utc_date utc_time \
    utc_timestamp uuid uuid_to_bin week weekday weekofyear year yearweek";

pub fn is_pure(name: &str, dialect: Dialect) -> bool {
    let lists: &[&str] = match dialect {
        Dialect::Sqlite => &[COMMON, SQLITE],
        Dialect::Postgres => &[COMMON, SERVERS, POSTGRES],
        Dialect::Mysql => &[COMMON, SERVERS, MYSQL],
    };
    lists.iter().any(|list| list.split(' ').any(|known| known == name))
}
