//! Stored files under cuts, damage and cards that take no writes; and the history's cap.

use std::fs;
use std::path::Path;

use glass_dice::dice::Kind;
use glass_dice::notation::parse;
use glass_dice::settings::Settings;
use glass_dice::store::{HISTORY_DICE, HISTORY_RECORDS, Record, RecordedDie, Store};

use crate::support::files::{self, pool, saved_rolls};

/// A fair result of this many d6, all showing 3.
fn record(total: i64, dice: usize) -> Record {
    let die = RecordedDie { kind: Kind::D6, value: 3, kept: true, held: false };
    Record { roll: format!("{dice}d6"), total, dice: vec![die; dice], ..Record::default() }
}

/// The totals in the history, oldest first.
fn totals(store: &Store) -> Vec<i64> {
    store.history().iter().rev().map(|record| record.total).collect()
}

fn notices(store: &mut Store) -> String {
    store.flush();
    files::notices(store).join("\n")
}

/// Starts on every prefix of a file, and gives `check` the store and the lines that are whole.
fn at_every_length(name: &str, whole: &[u8], check: impl Fn(&mut Store, &Path, usize)) {
    let folder = tempfile::tempdir().unwrap();
    for length in 0..=whole.len() {
        let cut = &whole[..length];
        fs::write(folder.path().join(name), cut).unwrap();
        let ends = whole.iter().take(length + 1).filter(|&&byte| byte == b'\n').count();
        check(&mut Store::open(folder.path(), |_| ()), folder.path(), ends);
    }
}

/// A file as the app writes it.
fn written(name: &str, play: impl Fn(&mut Store)) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    play(&mut Store::open(folder.path(), |_| ()));
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_history_cut_at_any_length_keeps_its_whole_records_and_takes_more() {
    let whole = written("history.jsonl", |store| (0..3).for_each(|n| store.record(record(n, 1))));
    at_every_length("history.jsonl", &whole, |store, folder, lines| {
        store.record(record(99, 1));
        drop(std::mem::replace(store, Store::in_memory()));
        let mut again = Store::open(folder, |_| ());
        assert_eq!(totals(&again), (0..lines as i64).chain([99]).collect::<Vec<_>>());
        assert_eq!(notices(&mut again), "");
    });
}

#[test]
fn saved_rolls_cut_at_any_length_keep_their_whole_lines() {
    let text = "Épée = 1d8+3\n火球 = 8d6\nFight = 4dF\n";
    let names = ["Épée", "火球", "Fight"];
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for whole in [text.as_bytes(), &utf16] {
        at_every_length("rolls.txt", whole, |store, folder, lines| {
            let found: Vec<String> =
                saved_rolls(store).into_iter().map(|saved| saved.name).collect();
            // Half a character of UTF-16 spoils the line that it is in.
            let length = fs::metadata(folder.join("rolls.txt")).unwrap().len();
            let lines = lines.saturating_sub(usize::from(whole == utf16 && length % 2 == 1));
            assert_eq!(found[..lines], names[..lines]);
            store.save_roll("Game", "New", &parse("d4").unwrap());
            store.flush();
            assert_eq!(saved_rolls(&Store::read_only(folder, |_| ())), saved_rolls(store));
        });
    }
}

#[test]
fn settings_and_the_pool_cut_at_any_length_keep_their_whole_lines() {
    at_every_length("settings.toml", b"ior = 1.85\nquick = true\nfog = 0\n", |store, _, lines| {
        let Settings { look, quick, .. } = *store.settings();
        assert!([look.ior == 1.85, quick, look.fog == 0.0][..lines].iter().all(|&found| found));
    });
    let whole = written("pool.json", |store| store.set_stored_pool(pool("2d6+3", Some(8))));
    at_every_length("pool.json", &whole, |store, folder, lines| {
        assert_eq!(store.stored_pool(), (lines == 1).then_some(&pool("2d6+3", Some(8))));
        store.set_stored_pool(pool("d4", None));
        store.flush();
        assert_eq!(Store::read_only(folder, |_| ()).stored_pool(), Some(&pool("d4", None)));
    });
}

#[test]
fn a_damaged_file_is_kept_aside_and_its_good_lines_load() {
    let folder = tempfile::tempdir().unwrap();
    let line = written("history.jsonl", |store| store.record(record(5, 1)));
    for round in 1..=2 {
        let files = [
            ("rolls.txt", b"A = d6\nB = 8d\0\0\0\xff\nC = d8\n".to_vec()),
            ("settings.toml", vec![0; 512 * round]),
            ("history.jsonl", [&line[..], b"\xff\0{\n{\"v\":2}\n", &line].concat()),
        ];
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let mut store = Store::open(folder.path(), |_| ());
        assert_eq!((store.saved().len(), totals(&store)), (2, vec![5, 5]));
        let told = notices(&mut store);
        assert!(
            told.contains("rolls.txt line 2") && told.contains("jsonl line 3: another version")
        );
        for (name, bytes) in files {
            let aside = format!("{name}.damaged-{round}");
            assert!(told.contains(&aside), "{told}");
            assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
        }
        let rolls = saved_rolls(&store);
        drop(store);
        let mut again = Store::open(folder.path(), |_| ());
        assert_eq!((saved_rolls(&again), totals(&again)), (rolls, vec![5, 5]));
        assert_eq!(notices(&mut again), "");
    }
}

#[test]
fn a_folder_that_takes_no_writes_gives_a_notice_and_catches_up_later() {
    let parent = tempfile::tempdir().unwrap();
    // Permissions would not stop a test that runs as root; a file in the folder's place does.
    let folder = parent.path().join("card");
    fs::write(&folder, "").unwrap();
    let mut store = Store::open(&folder, |_| ());
    store.record(record(1, 1));
    store.set_stored_pool(pool("d8", None));
    let index = store.save_roll("Game", "New", &parse("d4").unwrap());
    assert!(notices(&mut store).contains("Cannot save"));
    store.record(record(2, 1));
    assert_eq!((notices(&mut store), totals(&store)), (String::new(), vec![1, 2]));

    fs::remove_file(&folder).unwrap();
    store.flush();
    let again = Store::open(&folder, |_| ());
    assert_eq!((totals(&again), again.stored_pool()), (vec![1, 2], Some(&pool("d8", None))));
    assert_eq!(saved_rolls(&again)[index].name, "New");
}

#[test]
fn the_history_is_capped_and_the_tally_of_faces_is_not() {
    for (dice, kept) in [(1, HISTORY_RECORDS), (200, HISTORY_DICE / 200)] {
        let folder = tempfile::tempdir().unwrap();
        let thrown = 3 * kept as i64;
        for run in 0..6 {
            let mut store = Store::open(folder.path(), |_| ());
            (run * thrown / 6..(run + 1) * thrown / 6).for_each(|n| store.record(record(n, dice)));
        }
        let store = Store::open(folder.path(), |_| ());
        assert_eq!(totals(&store), (thrown - kept as i64..thrown).collect::<Vec<_>>());
        assert_eq!(store.history().faces(Kind::D6).counts[2], (3, thrown as u64 * dice as u64));
        let file = fs::read_to_string(folder.path().join("history.jsonl")).unwrap();
        assert!(file.lines().count() <= kept * 5 / 4 + 1);
    }
}

#[test]
fn rigged_held_and_amended_dice_stay_out_of_the_statistics() {
    let folder = tempfile::tempdir().unwrap();
    let mut holding = record(3, 2);
    holding.dice[0].held = true;
    for mut store in [Store::in_memory(), Store::open(folder.path(), |_| ())] {
        store.record(Record { rigged: true, ..record(1, 5) });
        assert_eq!(store.history().faces(Kind::D6).total(), 0);
        store.record(record(2, 2));
        store.record(holding.clone());
        store.record(Record { total: 4, amends: true, ..holding.clone() });
        assert_eq!((totals(&store), store.history().faces(Kind::D6).total()), (vec![1, 2, 4], 3));
    }
    let store = Store::open(folder.path(), |_| ());
    assert_eq!((totals(&store), store.history().faces(Kind::D6).total()), (vec![1, 2, 4], 3));
    assert!(store.history().get(2).unwrap().rigged);
}

#[test]
fn a_record_whose_further_fields_are_spoilt_keeps_its_total() {
    for (fields, name) in
        [(r#""time":5"#, "Axe"), (r#""time":"noon""#, ""), (r#""faces":["a"]"#, "")]
    {
        let line = format!(
            r#"{{"v":1,"roll":"d6","total":4,"rigged":true,"dice":[],"name":"Axe",{fields}}}"#
        );
        let folder = files::folder_with("history.jsonl", line);
        let mut store = Store::open(folder.path(), |_| ());
        let record = store.history().get(0).unwrap();
        assert_eq!((record.total, record.rigged, &*record.name), (4, true, name));
        assert_eq!(notices(&mut store), "");
    }
}
