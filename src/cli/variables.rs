//! The `FLIPFLOP_*` variables, one for each of the service's flags.

use std::env;

use clap::{Arg, Command};

const PREFIX: &str = "FLIPFLOP_";
/// A name of this many letters may have two slips and still be a near miss. A shorter one may have
/// one.
const LONG_NAME: usize = 8;

/// Gives a flag its variable. An empty one counts as unset, since Compose writes `${X:-}` that way.
pub fn with_variable(flag: Arg) -> Arg {
    let mut name = variable_of(&flag);
    let is_ours = |value: String| !value.is_empty() && !locates_a_service(&name, &value);
    if flag.get_id() == "port" && !env::var(&name).is_ok_and(is_ours) {
        name = "PORT".into();
    }
    // An empty key, or an empty name for the file of keys, is most likely a secret that went
    // missing. It is passed on, so as to be refused.
    let is_empty = env::var_os(&name).is_some_and(|value| value.is_empty());
    let is_about_keys = flag.get_id() == "api_key" || flag.get_id() == "api_key_file";
    if is_empty && !is_about_keys {
        flag
    } else {
        flag.env(name)
    }
}

/// Refuses a variable that looks meant for one of the flags of `serve`, and would be ignored.
pub fn refuse_near_misses(serve: &Command) -> Result<(), String> {
    let known: Vec<String> = serve.get_arguments().map(variable_of).collect();
    for (name, value) in env::vars_os() {
        let name = name.to_string_lossy();
        let is_known = known.iter().any(|known| *known == name);
        if value.is_empty() || is_known || locates_a_service(&name, &value.to_string_lossy()) {
            continue;
        }
        let candidates = known.iter().filter(|known| is_near_miss(&name, known));
        if let Some(meant) =
            candidates.min_by_key(|known| strsim::damerau_levenshtein(&name, known))
        {
            return Err(format!(
                "there is no variable {}. Did you mean {meant}?",
                name.escape_debug()
            ));
        }
    }
    Ok(())
}

/// Whether a variable is one of those that Kubernetes sets for each Service in the namespace. For
/// one named `flipflop-api-keys`, they are `FLIPFLOP_API_KEYS` followed by `_PORT=tcp://…`,
/// `_PORT_80_TCP`, `_SERVICE_HOST`, `_SERVICE_PORT` and the like.
fn locates_a_service(name: &str, value: &str) -> bool {
    let is_address = name.ends_with("_PORT") && value.contains("://");
    let mut after_port = name.split("_PORT_").skip(1);
    let has_port_number = after_port.any(|rest| rest.starts_with(char::is_numeric));
    let names_service = name.ends_with("_SERVICE_HOST") || name.contains("_SERVICE_PORT");
    is_address || has_port_number || names_service
}

fn variable_of(flag: &Arg) -> String {
    format!("{PREFIX}{}", flag.get_id().as_str().to_uppercase())
}

/// Others use the prefix too: a script may have `FLIPFLOP_URL`. So a name must be close to a known
/// one to count as a mistake.
fn is_near_miss(name: &str, known: &str) -> bool {
    let name = name.to_uppercase();
    let (Some(name), Some(known)) = (name.strip_prefix(PREFIX), known.strip_prefix(PREFIX)) else {
        return false;
    };
    let name_letters = name.replace(['_', '-'], "");
    let known_letters = known.replace('_', "");

    let most_slips = if known_letters.len() < LONG_NAME {
        1
    } else {
        2
    };
    let is_misspelt = strsim::damerau_levenshtein(&name_letters, &known_letters) <= most_slips;
    // Such as KEY for API_KEY.
    let lacks_first_word = known.split_once('_').is_some_and(|(_, rest)| rest == name);
    // Such as API_KEY_SECRET. Names of one word are too common for this: think of HOST_NAME.
    let has_extra_words = known.contains('_') && name_letters.contains(&known_letters);
    is_misspelt || lacks_first_word || has_extra_words
}
