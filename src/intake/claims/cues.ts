// A cue is a family of phrases with one meaning, matched on the output of `wordsOf`. The classifier learns one weight
// for the whole family, so a phrase counts even if no training sentence contains it.

import { any, oneOf } from "../../ticket/claims/phrases.ts";

const action = any(String.raw`
    open; tap; click; press; go to; select; choose; type; enter; add; create; upload; scroll; swipe; switch; turn
    log (?:in|out); login; set; start; kill
    rotate; paste; leave; pick; submit; reopen; refresh; reload; invite; change; take; send; pass; call; enable
    disable; sign (?:in|up); search; put; apply; import; edit
    buka; klik; tekan; pencet; pilih; ketik; isi; masukkan; masukin; tambah\w*; unggah; ganti; ubah; matikan; matiin
    nyalakan; nyalain; tutup; putar; atur
    pasang; hapus; scan; bikin; diamkan; masuk; kirim; aktifkan; aktifin; geser; tolak; daftar; hit; tembak; mulai
    sambung\w*; input`);

/** Stems of verbs for what working software does. */
const worksEn = oneOf(`
  resolv; work; load; open; start; show; sav; sync; log; connect; respond; build; compil; run; appear; arriv; find
  found; receiv; updat; render; access; install; get; match; display; recogni; detect; handl; pair; play; send; go
  com`);
const worksId = oneOf(String.raw`
  kunjung; di ?(?:terima|proses|kirim|antar|balas|respons|tangani|temukan|update); men(?:erima|dapat\w*)
  (?:ber|n)?tambah; valid; terima; bisa; mau; masuk; muncul; jalan; berjalan; keluar; sampai; berfungsi; berubah
  sesuai; stabil; aktif; ter\w{4,}; ke\w{4,}; konek; connect; respon\w*; merespon\w*; update; sinkron; menampilkan
  berhasil`);
const meets = oneOf(String.raw`
  get; gets; getting; got; see; seeing; seen; have; having; had; hit; hitting; facing; faced; encounter\w*
  experienc\w+; r[au]n\w* into; gives?; giving; shows?; returns?; produces?; results? in; has; obtain; receiv\w+`);
const supposing = oneOf(`
  i (?:think|guess|believe|suspect|bet|reckon); maybe; perhaps; probably; (?:pretty |am )sure
  (?:looks|sounds|seems) like`);
const culprit = oneOf("the; an?; our; their; your; because; caused; due; related; something");
/** Words that give an opinion and name no cause, as in "I think it is a bug" or "it is a good idea". */
const verdict = oneOf(`
  good; great; bad; nice; best; better; right; fine; same; time; reasonable; bug; problem; issue; regression`);
const auxiliary = oneOf(`
  is; are; was; were; do; does; did; can; could; should; would; will; has; have`);
const notSeeing = String.raw`(?:no longer|not) (?:see|hav|get|hit)\w* (?:\w+ ){0,2}`;

export const cues = {
  // Something is wrong.
  fault: any(String.raw`
    \w*error; \w*exception; slowdowns?; crash\w*; fail(?:s|ed|ing|ure|ures)?; broken; breaks?; broke; bugs?; buggy
    hangs?; hung; hanging; freez\w+; froze\w*; stuck
    segfault\w*; segmentation; panics?; deadlocks?; leak\w*; regression; corrupt\w*; timeouts?; time[sd] out
    timing out; glitch\w*; outage; oom
    unresponsive; dies; died; throws?; thrown; throwing; raises?; refuse[sd]; (?:is|are|went|\w+'s) down; stalls?
    chokes?; blows up; complain\w*; aborts?
    gagal; macet; ngadat; rusak; ngehang; force close; bermasalah; kendala; down; mati; nyangkut; mentok; ngelag; lag
    putus; terputus; ngebug
    kesalahan; pending; loading; tertunda; terblokir; keblokir; ngefreeze; mental; terhenti; berhenti`),
  wrong: any(String.raw`
    wrong\w*; incorrect\w*; invalid; missing; blank; empty; duplicate[ds]?; twice; garbled; slow\w*; forever
    disappear\w*; vanish\w*; unreadable
    unexpected\w*; ignore[ds]; inconsistent\w*; mismatch\w*; weird\w*; strange\w*; worse; upside down; overlap\w*
    cut off; late; stale; reappear\w*
    keeps? \w+ing; out of nowhere; by itself; on its own; over and over; flicker\w*; blurry; stretched; truncated
    laggy; sluggish; drain\w*; gone; lost
    silently; randomly; intermittent\w*; suddenly; kick\w* (?:me|us|out); logged out; spins?; spinner; spinning
    sideways; greyed out; unusable
    lambat; hilang; kosong; dobel; double; ganda; dua kali; terpotong; ngaco; berantakan; aneh; telat; terlambat
    minus; sendiri; tiba; susah; sulit
    jelek; parah; pecah; buram; kedip; muter; berputar; numpuk; terhapus; kehapus; kesedot; tersedot; berkurang; putih
    kacau; meleset; berulang; ketukar`),
  cannot: any(String.raw`
    (?:can|could|will|does|do|did|is|are|was|has|have|still) not (?:\w+ ){0,2}${worksEn}\w*
    can not; unable to; not (?:working|able); no longer; stopp?(?:ed|s) \w+ing; nothing happens; does nothing
    nothing (?:is|gets|was) (?:saved|sent|shown|written|stored|delivered); never \w+s; nobody \w* ?can; none of
    (?:tidak|belum) (?:\w+ )?${worksId}`),
  problem: any(String.raw`
    (?:same|similar) (?:\w+ )?(?:problems?|issues?|error|bug|behaviou?r)
    (?:problem|issue|bug) (?:here|seems|appears|persists|occurs?|happens|arises|exists|still)
    ${meets} (?:\w+ ){0,3}(?:problems?|issues?|error|exception|warnings?|bug|troubles?)
    (?:is|like|be|found) (?:a|an) (?:\w+ )?(?:bug|problem|regression); mengalami; kena`),
  theProblem: any("(?:problem|issue|trouble) (?:\\w+ ){0,3}(?:is|was); (?:this|that|the) (?:problem|issue|error|bug)"),
  despite: any(`
    but; even though; although; yet; despite; however; still; anymore; instead of; tapi; padahal; malah; masih; tetap
    terus`),
  negation: any("not; no; never; nothing; without; tidak; belum; tanpa"),
  working: any(`
    ${notSeeing}(?:errors?|issues?|problems?)
    no (?:errors?|issues?|problems?); does not happen
    works? (?:fine|now|well|again|for); working (?:fine|now|again); all good; back to normal; looks good; went through
    came through; successfully
    (?:sudah|berjalan|kembali) (?:bisa|normal|aman|lancar|masuk|beres|jalan); lancar; aman; berhasil; dengan oke
    (?<!(?:belum|tidak) )(?:teratasi|terselesaikan)`),

  // What should happen.
  should: any(String.raw`
    (?<!(?:we|you|i) )should; supp?os\w+ to; if it (?:were|was) working; meant to; expect\w*; intended; seharusny\w*
    sewajarnya; sepatutnya; selayaknya; ekspektasi\w*; diharapkan; idealnya`),
  must: any(String.raw`
    must; ought to; assumed; (?:i|we) thought; needs? to (?:be|show|display); has to; normally; ideally; by design
    counting on; (?:right|correct|desired) \w+ (?:is|would)
    harus; \w*harap\w*; mengira; kirain; bayangan\w*; tidak boleh; normal; yang benar; mustinya`),
  spec: any(`
    specs?; specification; requirements?; acceptance criteria; according to; sla; prd; docs say; figma; spesifikasi
    sesuai; menurut; ketentuan; aturan`),
  wish: any(String.raw`
    would (?:\w+ )?be (?:\w+ )?(?:nice|great|good|helpful|useful|awesome|cool|welcome|handy)
    (?:i|we) would (?:really |also )?(?:like|love); wish; hope
    feature request; tolong add; support for; (?:we|i) (?:\w+ )?(?:need|want); andai\w*; menginginkan; maunya`),

  // How to reproduce it.
  steps: any(String.raw`
    steps?; repro\w*; replicat\w+; diulang; \w+pancing; trigger; terpicu; trigger it; to trigger
    to (?:see|hit|get) it; you will (?:see|get); make it happen; set it off
    langkah\w*; reproduksi; direproduksi; mereproduksi; munculin; memunculkan\w*; mancing; memicu; dapetin; ngulang\w*`),
  condition: any(`
    (?:happens?|occurs?) (?:only )?(?:if|when|after|every|with); only (?:happens|occurs|if|when|shows)
    (?:every|each) time; whenever; reliably; consistently
    setiap kali; tiap kali; urutan; syarat; (?:kejadian|terjadi|muncul|timbul) (?:hanya )?(?:kalau|saat|setiap)
    hanya (?:terjadi|muncul|timbul|kejadian)`),
  action,
  actions: new RegExp(`${action.source}.*${action.source}`),
  sequence: any("then; first; after that; lalu; terus; dulu; baru; setelah itu; terlebih dahulu; >; →"),

  // Where it happens.
  platform: any(String.raw`
    android; ios; ipad\w*; iphone; pixel; samsung; galaxy; xiaomi; redmi; oppo; vivo; realme; infinix; huawei; oneplus
    poco; asus; lenovo; motorola; dell
    macbook; macos; mac; windows; linux; ubuntu; debian; centos; chrome; chromebook; safari; firefox; edge; opera
    browser; peramban; webview; tablet
    laptop; desktop; hp; ponsel; perangkat; device; postgres\w*; mysql; nginx; k8s; kubernetes; node; php; java
    python; aws; gcp; azure; ram; gb; os; vps; cores?`),
  setting: any(`
    version; versi; build; VERSION; sdk; firmware; production; prod; staging; sandbox; uat; testflight; region
    instance; tenant; trial; plan; role; sso; locale
    wifi; vpn; proxy; carrier; router; roaming; network; connection; jaringan; koneksi; provider; operator; timezone
    zona waktu; on premise; hosting; cluster; spek`),
  uses: any(`
    (?:i am|we are|they are|is|are) (?:all |still )?(?:on|using|running); (?:we|i|they) (?:use|run); runs? on
    running on; hosted; behind; installed; logged in as
    pakai; berjalan di; terpasang; berlangganan; lewat`),

  // Why it happens.
  cause: any(String.raw`
    caused by; causing; causes?; due to; down to; culprit; that is why; which is why; hence; explains?; account for
    (?:stems?|comes?|coming|results?) from; result of
    side effect; blame; to do with; related to; triggered by; introduced; (?:is|that is) what; traces? back
    behind (?:the|this); underlying; responsible
    penyebab\w*; \w*sebabkan; akibat; \w+akibatkan; biang; ulah; makanya; dipicu; pemicu; berasal dari; sumber; akar
    efek; imbas; dampak; pantes; yang bikin; hubungan`),
  blames: any(`
    ${supposing}(?: that)? (?:it|this|that) (?:is|was|might be|could be|must be) (?:just )?${culprit}(?! ${verdict})
    (?:it|this|that) (?:is|was) (?:definitely|probably|clearly|likely|most likely|almost certainly|surely) (?:the|an?|our|their|because)
    ^(?:must be|might be|could be|probably|likely|definitely) (?:the|an?|our|their)
    (?:sepertinya|mungkin|pasti|kemungkinan|jelas)(?: ini| itu| besar)? (?:karena|kendala|dari|efek|ulah)`),
  because: any("because; since; reason; so; karena; jadi; sehingga"),
  theory: any(String.raw`
    i (?:suspect|bet|reckon); (?:my|best|a|working) (?:\w+ )?(?:guess|theory|hunch|bet|money|suspicion|feeling)
    hypothesis; possibility; smells like; chances are; wonder if; presumably
    dugaan\w*; diduga; menduga; curiga\w*; jangan jangan; bisa jadi; tebakan\w*; firasat\w*; feeling; hipotesis
    kemungkinan; indikasi`),
  guess: any(`
    i (?:think|guess|believe); (?:could|might|may|must) (?:be|have); (?:sounds|looks|feels|seems) like; probably
    likely; maybe; perhaps; possibl[ey]; clearly; definitely
    sepertinya; mungkin; takut; pasti; (?:saya|kami) (?:kira|rasa)`),
  mechanism: any(String.raw`
    cach\w+; race; index; indeks; migration; migrasi; config\w*; konfigurasi; dns; cdn; token; certificate; sertifikat
    pool; queue; cron; null; deploy\w*; expire[ds]
    rate limit; firewall; replica; memory; query; library; flag; regex; lock; retry; webhook; pars\w+; dependency; env
    disk; hardcoded; rounding; encoding; logic; refactor; worker`),

  // What to do.
  suggest: any(String.raw`
    let us; how about; what if; why not; suggest\w*; recommend\w*; propos\w+; consider; worth \w+ing
    (?:one|another|an|other|best) (?:option|approach|way); alternative\w*; idea
    (?:better|best|safer|easier|wise|sense) to; lean towards; i would (?!like|love|expect)\w+; my vote
    sebaiknya; bagaimana kalau; saran\w*; \w+arankan; \w*usul\w*; opsi; alternatif; lebih oke; ada oke; \w*timbangkan
    prefer; \w*rekomendasi\w*; condong; lebih (?:aman|enak|gampang); ^better; shall we; ide; enakan; tips
    kenapa tidak`),
  could: any(String.raw`
    we (?:\w+ )?(?:could|can|should|might|ought|just); could (?:just|try|also); try; kita (?:bisa|perlu|coba)
    bisa (?:saja|coba|di\w+); coba; sementara; silakan; silahkan; solusi`),
  you: any("you (?:\\w+ )?(?:could|can|should|might|may|need|have to|want|would need|will need); if you; make sure"),
  remedy: any(String.raw`
    work ?arounds?; solutions?; stopgap
    (?:fix|fixe[sd]|solve[sd]?|resolve[sd]?|address\w*|avoid|circumvent) (?:it|this|that|the|my|your)
    (?:a|the|simple|quick|temporary|easy|possible) (?:fix|patch|hack); did the trick; got (?:it|rid|around)
    (?:solved|fixed) by; (?:make|made|get) (?:it|this) work\w*
    should (?:fix|work|help|do); (?:worked|works) for me; (?:it|and|everything) (?:works|worked); diatasi; \w*akali\w*`),
  means: any("by \\w+ing; way to; instead; downgrad\\w+; upgrading; using; dengan (?:cara|me\\w+); saja"),

  // Taking something back.
  retract: any(String.raw`
    correct(?:ion|ing|ed); i meant?; (?:scratch|strike|make) (?:that|my); my (?:bad|mistake|error); typo; oops; whoops
    (?:take|walk) (?:\w+ )?back; misspoke\w*; misread; mistaken
    mistyped; mixed (?:\w+ )?up; retract; amend; spoke too soon; disregard; ignore (?:my|that|what|the); i was wrong
    got (?:\w+ ){1,2}wrong; to clarify; no wait; backwards; other way
    \w*ralat; \w*koreksi; mengoreksi; maksud\w*; keliru
    salah (?:ketik|sebut|baca|kirim|lihat|info|tulis|kasih|ngomong|itung|hitung|ingat|inget); (?:saya|maaf) salah
    abaikan; lupain; lupakan
    tarik; cabut; melainkan; d[ie]ng; klarifikasi; \w*luruskan`),
  earlier: any(String.raw`
    (?:i|we) (?:\w+ )?(?:said|told|wrote|posted|mentioned|quoted|gave|reported|claimed|advised); earlier; above
    my (?:last|previous|own); contrary to; (?:saya|kami) (?:bilang|tulis|sebut\w*|sampaikan)
    di atas`),
  before: any("tadi; sebelumnya"),
  actually: any(`
    actually; in fact; turns out; after all; wait; hang on; maaf; edit; sebenarnya; ternyata; bentar; kebalik
    terbalik; revisi`),
  contrast: any("(?<!(?:do|does|did|can|could|will|is|are|was|has|have|should|am) )not; rather than; bukan"),

  // Deciding.
  decide: any(String.raw`
    decid\w+; decisions?; agreed; approv\w+; sign(?:ed)? off; go ahead; green ?li\w+; going with; will go with
    chose\w*; opted; settled; verdict; consensus; ruled out; landed on
    authori[sz](?:ed|ing); granted; vetoed; no go; locked in; voted?; (?:made|final) (?:the )?call; call made
    said (?:yes|no); a (?:yes|no) from; turned down; will not fix
    \w*putuskan; memutuskan; \w*putusin; keputusan\w*; \w*sepakat\w*; \w*setuju\w*; menyetujui; acc; deal; ketok palu
    lampu hijau; ditetapkan; menetapkan; \w+izinkan; \w*kabulkan; sah; mengiyakan`),
  settled: any(String.raw`
    reject\w+; declined; denied; final\w*; official\w*; accepted; postponed; cancell?ed; dropped; descoped; confirmed
    from now on; we are (?:not )?going; we will (?:not|keep); stays
    ditolak; menolak; diterima; dibatal\w+; dicoret; resmi; jadinya; akhirnya; dikunci; ditunda; diundur; dipilih
    milih; memilih; gas; tidak jadi; ^fix; titik; kita (?:pakai|ambil|tidak|tetap)`),
  authority: any(`
    po; pm; cto; ceo; management; manajemen; manajer; leadership; board; legal; finance; product; steering; meeting
    rapat; direksi; pimpinan; atasan; bos; owner; lead`),

  // Everything else.
  doing: any(String.raw`
    i (?:will|am going to); we will; fyi; (?:i|we) have (?:\w+ed|sent)
    (?:i am|we are) (?:looking|working|checking|investigating); attached; forwarded; deployed; merged; escalated
    heads up; note that
    sedang; lagi (?:saya |kami )?(?:di)?cek; akan; nanti; sudah (?:saya|kami|di\w+); terlampir; \w*kabari\w*
    diteruskan; menunggu; nunggu`),
  calendar: any(String.raw`
    tomorrow; next (?:week|month|sprint); \w+day; besok; depan; senin; selasa; rabu; kamis; jumat; jadwal; cuti; libur`),
  opinion: any(`
    i (?:do not )?(?:think|agree|like|feel|prefer); imo; imho; in my opinion; not sure; makes sense; reasonable
    good idea; great idea`),
  ask: any(String.raw`
    ^(?:\w+ )?(?:(?:can|could|would|will|did|do|have|are) (?:you|we|they|i|someone|anyone|anybody)|any(?:one|body| (?:updates?|ideas?|news|eta|chance|luck)))
    ^(?:and |so |but |also |halo )?(?:is|are|was|were|does|did|has|do) (?:it|this|that|there|the|any\w*)
    ^(?:\w+ )?(?:(?:what|which|who|where|when|why|how)(?: \w+)?(?<! i| it| we| you| this| that) ${auxiliary}|how (?:many|much|long|often|to))
    (?:like|need|want) to know; was wondering; let (?:me|us) know (?:wh\w+|how)
    tolong (?:confirm|send|share|provide|advise|tell|info\w*|kirim\w*|konfirmasi|jelas\w+); boleh (?:tahu|minta)
    ^ada (?:update|kabar); mau (?:tanya|menanyakan); wondering if`),
  asking: any("apakah; kenapa; bagaimana; berapa; kapan; siapa; mana; bisakah; adakah; bolehkah; benarkah; apa; minta"),
  askingAtEnd: any("(?:tidak|belum|bukan|kah|or not)(?: kak)?$"),
  courtesy: any(String.raw`
    halo; terima kasih; thank you; cheers; appreciat\w+; welcome; good (?:morning|afternoon|evening|night|job|luck)
    morning; regards; noted; gotcha; pardon; (?:afternoon|evening); doing well; paham; got it; no (?:worries|problem)
    maaf; oke
    awesome; great; nice; perfect; cool; lol; bye; take care; weekend; lifesaver; \w*haha\w*; \w*wkwk\w*; \w*hehe\w*
    selamat; pagi; siang; sore; malam; mantap; keren; semangat; salam; \w*assalamu\w*; permisi; punten; santai
    tidak apapun; sehat; bantuan`),
} satisfies Record<string, RegExp>;

export const noFault = any(String.raw`
  ${notSeeing}(?:error|issues?|problems?|crash\w*); no (?:more )?(?:error|issues?|problems?)
  (?:error|issue|problem|crash) (?:is|are|has) gone; no longer (?:crash|fail|hang)\w*
  sudah tidak (?:ada |muncul )?(?:error|kendala|gagal|crash|lambat); tidak ada (?:error|kendala)`);
