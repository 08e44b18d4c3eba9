//! Brings the files of earlier releases up to date as they are loaded, so that no other code knows
//! of them. What is damaged is left as it is, for the reader to refuse.

use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;

/// Early corpus files do not say where their cases came from, but their other fields tell.
pub(crate) fn saved_case(fields: &mut Fields) {
    let text = |key: &str| fields.get(key).and_then(Value::as_str);
    let (origin, voucher) = match (text("derived_from"), text("profile")) {
        (Some("the description"), _) => ("derived", "description"),
        (Some(_), _) => ("derived", "validator"),
        (None, Some("exhaustive")) => ("listed", "description"),
        _ if fields.contains_key("index") => ("generated", "generator"),
        _ => ("given", "sample"),
    };
    // A folder's case may have shrunk to whatever its validator accepts.
    let is_in_folder = text("puzzle").is_some_and(|name| name.starts_with("folder:"));
    let shrunk_voucher = if is_in_folder && voucher != "description" {
        "validator"
    } else {
        voucher
    };
    let is_built_in = !fields.contains_key("programs");
    let complete = |form: &mut Fields, origin: &str, voucher: &str| {
        form.entry("origin").or_insert(json!(origin));
        form.entry("vouched_by")
            .or_insert(json!(if is_built_in { "rules" } else { voucher }));
    };

    complete(fields, origin, voucher);
    for (key, voucher) in [
        ("shrunk", shrunk_voucher),
        ("earlier", shrunk_voucher),
        ("smaller", "nothing"),
    ] {
        for form in objects_in(fields.get_mut(key)) {
            complete(form, "shrunk", voucher);
        }
    }
}

pub(crate) fn checkpoint(fields: &mut Fields) {
    if fields.get("format") == Some(&json!(1)) {
        checkpoint_1_to_2(fields);
    }
    if fields.get("format") == Some(&json!(2)) {
        checkpoint_2_to_3(fields);
    }
}

/// Format 2 counts checked, unchecked and skipped cases apart, and keeps the cases in doubt.
fn checkpoint_1_to_2(fields: &mut Fields) {
    let old = Value::Object(fields.clone());
    let number = |value: &Value| value.as_u64().unwrap_or(0);
    let skips = old["derived"]["skipped"]
        .as_array()
        .map_or(&[][..], Vec::as_slice);
    let skipped = skips
        .iter()
        .map(|skip| number(&skip["count"]))
        .fold(0, u64::saturating_add);
    let unchecked = number(&old["unanswered"]["cases"]);
    let all = number(&old["cases"]).saturating_add(number(&old["known"]));
    let checked = all.saturating_sub(skipped).saturating_sub(unchecked);
    let counts = json!({
        "checked": checked,
        "unchecked": unchecked,
        "skipped": skipped,
        "unanswered": unchecked,
        "has_compared_text": checked > 0,
    });
    // Format 1 dropped a disagreement that was in doubt, and only these words show where.
    let is_dropped_disagreement = |skip: &Value| {
        let reason = skip["reason"].as_str().unwrap_or_default();
        [
            " overflows ",
            " answers otherwise ",
            " disagree",
            " fails (",
        ]
        .iter()
        .any(|words| reason.contains(words))
    };

    fields.extend(
        [
            ("format", json!(2)),
            ("files", json!({})),
            ("last_known", old["last_preset"].clone()),
            ("counts", counts),
            ("reference", json!({})),
            ("disputes", json!([])),
            ("cold", json!([])),
            (
                "must_run_again",
                json!(skips.iter().any(is_dropped_disagreement)),
            ),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
    for group in objects_in(fields.get_mut("groups")) {
        for example in objects_in(group.get_mut("smallest")) {
            objects_in(example.get_mut("record"))
                .into_iter()
                .for_each(saved_case);
        }
    }
}

/// Format 2 kept the settings as text, under keys that were sentences.
fn checkpoint_2_to_3(fields: &mut Fields) {
    let Some(old) = fields.get("settings").and_then(Value::as_object) else {
        return;
    };
    let text = |key: &str| old.get(key).and_then(Value::as_str);
    let mut names: Vec<&str> = old
        .keys()
        .filter_map(|key| key.strip_prefix("the content of the program "))
        .collect();
    let list = format!(", {}, ", text("the list of solvers").unwrap_or_default());
    names.sort_by_key(|name| list.find(&format!(", {name}, ")));
    let solver = |name: &str| {
        let flags = text(&format!("the set of options for {name}"));
        json!({
            "name": name,
            "hash": text(&format!("the content of the program {name}")),
            "flags": flags.and_then(|flags| flags.strip_prefix('[')?.strip_suffix(']')),
        })
    };
    let settings = json!({
        "solvers": Vec::from_iter(names.into_iter().map(solver)),
        "generator_version": text("the generator version"),
        "profile": text("--profile"),
        "keep_going": text("--keep-going") == Some("on"),
        "no_known": text("--no-known") == Some("on"),
        "shrink_budget": text("--shrink-budget").and_then(|budget| budget.parse::<u32>().ok()),
        "comparison": text("the comparison"),
        "exhaustive": text("--exhaustive"),
        "derived_version": text("derived cases"),
    });
    let doubts = fields.remove("disputes").unwrap_or_default();
    fields.extend(
        [
            ("format", json!(3)),
            ("settings", settings),
            ("doubts", doubts),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
}

/// An object, or those of a list.
fn objects_in(value: Option<&mut Value>) -> Vec<&mut Fields> {
    match value {
        Some(Value::Object(object)) => vec![object],
        Some(Value::Array(list)) => list.iter_mut().filter_map(Value::as_object_mut).collect(),
        _ => Vec::new(),
    }
}
