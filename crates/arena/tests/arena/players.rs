use trapline_arena::Entrant;
use trapline_core::{arimaa, jungle};

#[test]
fn a_player_has_one_text_that_reads_back() {
    for (text, tidy) in [
        ("Hard", "hard"),
        ("engine, threads=2 ,time=1.5s,", "engine,time=1500ms,threads=2"),
        ("jcei,time=70ms,name=old one,cmd=x", "jcei,name=old one,time=70ms,cmd=x"),
        (
            "uci,option.Clear Hash,depth=3,cmd=\"my engine\"  a,b",
            "uci,depth=3,option.Clear Hash=,cmd='my engine' 'a,b'",
        ),
    ] {
        let read = |text: &str| text.parse::<Entrant<jungle::Game>>().unwrap().to_string();
        assert_eq!((read(text).as_str(), read(tidy).as_str()), (tidy, tidy));
    }
    let clocked: Entrant<arimaa::Game> = "engine,depth=9,clock=0:01/2/100".parse().unwrap();
    assert_eq!(clocked.to_string(), "engine,clock=1s/2m,depth=9");
}

#[test]
fn a_wrong_player_is_refused_with_the_cause() {
    for (text, why) in [
        ("", "expected easy, normal, hard, engine, uci, jcei or aei"),
        ("engine", "it needs a limit"),
        ("uci,cmd=x", "it needs a limit"),
        ("uci,depth=1", "it needs a command"),
        ("uci,depth=1,cmd='x", "unclosed quote"),
        ("uci,time=2s,timeout=1s,cmd=x", "timeout must be longer"),
        ("uci,depth=1,option.A=b\nquit,cmd=x", "one line"),
        ("aei,cmd=x", "aei is a protocol for arimaa"),
        ("hard,cmd=x", "cmd is for uci"),
        ("hard,time=50", "time must be like 50ms"),
        ("hard,time=-1s", "time must be like 50ms"),
        ("hard,time=0ms", "1ms or more"),
        ("hard,nodes=1e6", "nodes must be a whole number"),
        ("hard,threads=0", "1 or more"),
        ("hard,speed=3", "found \"speed\""),
        ("hard,option.Hash=1", "options are for outside engines"),
    ] {
        let error = text.parse::<Entrant<jungle::Game>>().unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
    for (text, why) in [
        ("aei,nodes=5,cmd=x", "AEI has no node limit"),
        ("engine,clock=1s/20s,time=1s", "a time or a clock, not both"),
        ("engine,clock=0/0", "its clock needs a time per move or a reserve"),
        ("engine,clock=1s/x", "clock: expected a starting reserve"),
    ] {
        let error = text.parse::<Entrant<arimaa::Game>>().unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
}
