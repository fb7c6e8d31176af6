import type { Mistake, Problem } from "../../errors.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { GapCode } from "../../ticket/workflow/gaps.ts";
import { modelFailureText } from "../errors/model-failures.ts";
import { describeProblem, inSlack } from "../errors/problems.ts";
import { githubProblemsInIndonesian } from "../github/problems.ts";
import { teamProblemsInIndonesian } from "../team/problems.ts";

const again = (command: string, ticket: string): string => `Ketik \`${command} send ${ticket}\` lagi`;

// Only what can happen in Slack. Problems of files, settings and repositories are for the command line, in English.
/** `command` is what the workspace calls `/ticket`. */
type Wordings = {
  [Code in Problem["code"]]: (problem: Extract<Problem, { code: Code }>, command: string) => string;
};

const mistakes: Record<Mistake, string> = {
  tracker_id: "Id tracker bentuknya seperti ENG-123 atau org/repo#45.",
  original:
    "Tiket itu tidak bisa jadi aslinya: itu tiket ini sendiri, atau duplikat juga. Pilih tiket yang dikerjakan.",
  own_post: "Itu balasan Threadcase sendiri, jadi tidak membuktikan apa pun. Kutip ucapan seseorang.",
  claim_words: "Pilih klaim dari daftar, atau tuliskan dengan kata-kata.",
  which_repository: "Ada beberapa repositori. Tulis nama salah satunya setelah tiket, atau pakai tombolnya di kartu.",
};

const wordings: Partial<Wordings> = {
  ...githubProblemsInIndonesian,
  ...teamProblemsInIndonesian,
  bad_usage: ({ reason, mistake }) => (mistake ? mistakes[mistake] : `Isiannya belum benar. ${reason}`),
  ticket_not_found: ({ name }, command) =>
    `Tidak ada tiket "${shorten(oneLine(name), 80)}". \`${command} list\` menampilkan tiket yang ada.`,
  no_current_ticket: (_, command) =>
    `Anda belum mengerjakan tiket. Sebutkan salah satu, misalnya \`${command} status T-1\`, atau pilih "Capture as ticket" pada sebuah pesan.`,
  not_permitted: ({ actor }) =>
    `Anda bukan operator Threadcase, jadi tidak ada yang dilakukan. User id Anda ${actor.id}. ` +
    `Pengelola Threadcase dapat menambahkannya di bawah \`operators\` dalam policy.yml, lalu memulai ulang.`,
  channel_not_allowed: ({ channel }) =>
    `Kebijakan tidak mengizinkan channel ${channel}. Tambahkan id-nya di bawah \`channels\` dalam policy.yml.`,
  storage_busy: () =>
    "Program lain mengunci basis data selama 30 detik, jadi tidak ada yang tersimpan. Tutup program itu dan coba lagi.",
  disk_full: () => "Disk penuh, jadi ini tidak tersimpan. Kosongkan sebagian ruang lalu coba lagi.",
  repo_not_allowed: ({ path }) =>
    `${path} bukan repositori yang diizinkan. Tambahkan di bawah \`repositories\` dalam policy.yml.`,
  no_isolation: () =>
    "Dinding isolasi tidak bisa dibuat di mesin ini, jadi tidak ada yang dijalankan. `threadcase doctor` menyebut apa yang perlu dipasang.",
  draft_too_long: ({ length }) =>
    `Balasannya ${length} karakter menurut hitungan Slack (& dihitung 5, < dan > masing-masing 4). Pendekkan menjadi 3.000.`,
  draft_empty: () => "Balasannya kosong. Tulis sesuatu dulu.",
  no_model: () =>
    "Ini memerlukan model. Tambahkan di policy.yml, misalnya `model: { command: claude }`. Lihat docs/model.md.",
  model_failed: ({ failure }) =>
    `Draf dari model tidak dipakai: ${modelFailureText(failure, "id")}. Drafnya tidak berubah.`,
  not_on_ticket: ({ ticket, name }) => `${ticket} tidak memiliki ${shorten(oneLine(name), 80)}. Buka lagi tiketnya.`,
  tracker_taken: ({ tracker }, command) =>
    `${tracker} sudah tertaut ke tiket lain. Buka dengan \`${command} ${tracker}\`, lalu lepaskan dulu di sana.`,
  ticket_erased: ({ ticket }) =>
    `${ticket} sudah dihapus permanen. Jika utasnya perlu tiket lagi, pilih "Capture as ticket".`,
  no_agent: () =>
    "Kebijakan belum menyebut agen, jadi tidak ada yang diantrekan. Tambahkan `agent: { command: claude }` ke policy.yml, lalu mulai ulang Threadcase.",
  no_repository: () =>
    "Kebijakan belum mengizinkan repositori untuk agen. Tambahkan di bawah `repositories` dalam policy.yml, lalu mulai ulang Threadcase.",
  over_budget: ({ ticket }) =>
    `Anggaran ${ticket} sudah habis, jadi tidak ada yang diantrekan. Naikkan \`agent.budget.ticket\` dalam policy.yml, lalu mulai ulang Threadcase.`,
  question_changed: () => "Pertanyaan ini sudah berubah atau sudah dijawab. Buka lagi Home Threadcase Anda.",
  agents_question_changed: ({ ticket }) =>
    `Pertanyaan agen di ${ticket} sudah berubah, jadi kata-kata Anda tidak diteruskan. Lihat tiketnya, lalu kirim lagi jika masih sesuai.`,
  job_running: ({ ticket }, command) =>
    `Agen sedang mengerjakan ${ticket}. Untuk memberi instruksi baru, hentikan dulu dengan \`${command} stop ${ticket}\`.`,
  no_job: ({ ticket }) => `${ticket} tidak ada di antrean, dan tidak sedang dikerjakan agen dari antrean.`,
  instruction_needed: ({ ticket }) =>
    `${ticket} sudah ada hasilnya. Tambahkan instruksi tentang apa lagi yang harus dikerjakan agen.`,
  direct_message: () =>
    "Threadcase tidak dapat membaca pesan langsung. Teruskan pesannya ke channel tempat Threadcase berada, lalu catat di sana.",
  not_in_channel: () =>
    "Threadcase tidak ada di channel ini. Undang dengan `/invite @Threadcase` (semua anggota channel akan melihatnya), lalu coba lagi.",
  channel_archived: () =>
    "Channel ini diarsipkan, jadi tidak bisa menerima postingan. Buka arsipnya, atau salin drafnya dan balas di tempat lain.",
  root_deleted: () =>
    "Pesan pertama utas ini sudah dihapus, dan Slack akan menampilkan balasan ke seluruh channel. Catat utas lain, atau balas sendiri.",
  rate_limited: ({ seconds }) =>
    `Batas permintaan Slack tercapai, dan tidak ada yang berubah. Coba lagi dalam ${seconds} detik.`,
  missing_scope: ({ scope }) =>
    `Aplikasi Slack belum memiliki ${scope}. Tambahkan di OAuth & Permissions, pasang ulang aplikasinya, lalu coba lagi.`,
  slack_refused: ({ error }) =>
    `Slack menolak permintaannya (${error}). Periksa token, pengaturan channel, dan izin aplikasi, lalu coba lagi.`,
  slack_unreachable: () => "Slack tidak menjawab, dan tidak ada yang berubah. Periksa koneksi, lalu coba lagi.",
  draft_only: () =>
    "Threadcase berjalan dalam mode draf saja: aplikasinya tidak memiliki scope `chat:write`. " +
    "Salin drafnya dan balas sendiri, atau tambahkan scope itu dan mulai ulang.",
  not_live: ({ ticket }) =>
    `${ticket} diimpor dari berkas, jadi Threadcase belum melihat utasnya di Slack. Pilih "Capture as ticket" pada utas itu dulu.`,
  no_answer: ({ ticket }) =>
    `${ticket} tidak memuat penyebab atau solusi dari kita yang bisa dipakai lagi. Baca tiketnya, lalu tulis balasan sendiri.`,
  no_draft: ({ ticket }, command) => `${ticket} belum punya draf. Buat dengan \`${command} draft ${ticket}\`.`,
  unseen_messages: ({ ticket }) =>
    `Ada pesan di ${ticket} yang belum Anda lihat, jadi tidak ada yang dilakukan. Baca dulu, lalu ulangi jika tidak ada yang berubah.`,
  already_sent: ({ ticket }, command) =>
    `Balasannya sudah dikirim. Mulai balasan lain dengan \`${command} draft ${ticket}\`.`,
  send_in_progress: ({ ticket }, command) =>
    `Balasan ${ticket} sedang dikirim. Lihat hasilnya dengan \`${command} status ${ticket}\`.`,
  send_unknown: ({ ticket }, command) =>
    `Belum diketahui apakah balasan terakhir ${ticket} sampai ke Slack. Lihat utasnya, lalu pastikan di \`${command} status ${ticket}\`.`,
  answer_missing: () =>
    "Tempat untuk jawaban Anda, atau untuk nama yang dihilangkan, belum diisi, jadi tidak ada yang dikirim. Isi atau hapus dulu.",
  confirmation_invalid: (_, command) =>
    `Konfirmasi ini sudah terpakai atau bukan milik Anda, dan tidak mengirim apa pun. Ketik \`${command} send\` untuk yang baru.`,
  confirmation_expired: ({ ticket }, command) =>
    `Konfirmasi ini kedaluwarsa, jadi tidak ada yang dikirim. ${again(command, ticket)}; teks Anda tersimpan.`,
  draft_changed: ({ ticket }, command) =>
    `Drafnya berubah setelah dialog ini dibuka, jadi tidak ada yang dikirim. Tutup dialog ini: teks Anda tidak hilang. ${again(command, ticket)}.`,
  thread_changed: ({ ticket }, command) =>
    `Utasnya berubah setelah dialog dibuka, jadi tidak ada yang dikirim. ${again(command, ticket)} untuk melihat yang baru; teks Anda tersimpan.`,
};

export function problemInIndonesian(problem: Problem, command: string): string {
  const word = wordings[problem.code] as ((problem: Problem, command: string) => string) | undefined;
  return word?.(problem, command) ?? describeProblem(problem, inSlack(command));
}

export const gapsInIndonesian: Record<GapCode, string> = {
  next_step: "Langkah berikutnya: `threadcase next`.",
  leading_hypothesis: "Dugaan utama yang masih berlaku. Sebutkan dengan `threadcase diagnose`.",
  not_a_hypothesis: "Label dugaan pada klaim ini. Ubah jenisnya di “Pastikan atau bantah”.",
  rival: "Dugaan lain, atau alasan mengapa tidak ada.",
  deciding_check: "Pengecekan yang membedakan dugaan-dugaan itu.",
  worktree:
    "Worktree, yang dibuat oleh agen atau lewat command line. Perbaikan yang Anda cek manual tidak memerlukannya: tekan “Selesaikan”.",
  changed_tree: "Perubahan di worktree, atau hasil yang tidak memerlukannya.",
  verification: "Hasil yang terverifikasi. Tekan “Selesaikan”.",
  person_review: "Tinjauan seseorang, karena tesnya tidak terlihat gagal pada kode lama.",
  blocker: "Apa yang kurang.",
  question: "Pertanyaan untuk owner.",
  owner: "Seorang owner. Jika policy.yml mendaftar owner, salah satunya.",
  owner_access:
    "Owner yang bisa melihat tiket ini. Menurut Slack, orang ini tidak ada di channel privatnya, jadi pertanyaannya tidak akan sampai. Undang ke sana, atau tanya owner lain.",
  undoable: "Sesuatu yang bisa diurungkan: penutupan, penggantian klaim, atau penilaian Anda sendiri.",
  moving_claim: "Klaim terbuka untuk dipindahkan, agar tiket barunya tidak kosong.",
  remaining_claim: "Klaim yang tetap di sini, agar tiket ini tidak kosong. Untuk mengganti judul, pakai “Detail”.",
  change_plan: "Perubahannya, dan cara memastikan hasilnya.",
  rollback_plan: "Cara membatalkannya.",
  owner_answer: "Jawaban owner. Hanya itu yang mengakhiri penantian ini, tetapi Anda bisa bertanya ke owner lain.",
  return_first: "Dilanjutkan dulu, karena sedang terhambat. Tekan “Berhenti menunggu”.",
  reopen_first: "Dibuka dulu, karena sudah ditutup. Tekan “Urungkan penutupan” atau “Buka kembali”.",
  closure: "Bagaimana tiket ini berakhir. Tekan “Selesaikan”.",
  solving_message: "Pesan yang menyatakan kendalanya sudah selesai, dan belum dihapus.",
  usable_evidence: "Bukti yang tidak ditarik dan hasilnya jelas.",
  rejected_evidence: "Bukti lain: yang ini ditolak peninjau.",
  own_source: "Bukti selain pesan asal klaim itu sendiri.",
  agents_word: "Lebih dari sekadar keterangan agen: run, log, pesan, atau yang Anda lihat sendiri.",
  more_than_commit: "Run, log, atau yang Anda lihat sendiri: commit atau dokumentasi saja tidak memastikan penyebab.",
  owner_confirmation: "Konfirmasi dari owner keputusan itu. Pilih “Tunggu, atau tanya owner” di Lainnya…",
  owners_live_reply: "Balasan yang ditulis owner sendiri di utas ini.",
  standing_claim: "Klaim lain: yang ini sudah dinilai atau diganti.",
  confirmed_replacement: "Keputusan pengganti yang sudah dikonfirmasi.",
  reviewable: "Fakta atau verifikasi yang masih berlaku.",
  second_actor: "Orang lain: tidak ada yang meninjau pekerjaannya sendiri.",
  untested: "Apa yang belum dites.",
  confirmed_cause: "Penyebab yang sudah menjadi fakta. Sebutkan penyebabnya beserta bukti yang memastikannya.",
  attempt: "Setidaknya satu percobaan yang tidak memunculkan kendala, beserta lingkungannya.",
  failing_before: "Kegagalan sebelum perubahan. Untuk cek manual, pilih “Diperbaiki, dicek manual”.",
  passing_after: "Hasil lolos setelah perubahan. Untuk cek manual, pilih “Diperbaiki, dicek manual”.",
  same_command: "Perintah atau perangkat yang sama, sebelum dan sesudah.",
  latest_run: "Hasil lolos yang terbaru: run setelahnya tidak lolos.",
  steady_result: "Hasil yang stabil: berkas yang sama pernah gagal dan lolos.",
  changed_code: "Perubahan pada kode, bukan hanya pada tes.",
  current_tree: "Hasil lolos pada worktree yang sekarang.",
  old_code_run: "Kegagalan tes akhir pada kode lama.",
  old_code_failure: "Tes yang gagal pada kode lama: yang ini lolos juga di sana.",
  sound_control:
    "Tes gagal di kode lama, tetapi juga gagal dengan perubahannya. Jadi bukan kodenya yang menjadi sebab.",
  reproducing_control:
    "Tes yang menunjukkan masalahnya: pada kode lama, tes ini gagal hanya karena belum ada yang dibawa perubahan ini.",
  prepared_control: "Eksekusi pada kode lama: persiapan atau build-nya gagal di sana.",
  portable_file: "Perubahan yang juga berjalan di tempat lain: salah satu berkasnya bergantung pada mesin ini.",
  resolved_conflict: "Perubahan tanpa penanda konflik.",
  running_tests: "Tes yang berjalan: perubahan ini mematikan sebagian tes.",
  new_migration: "Migrasi baru: perubahan ini mengubah migrasi yang sudah dijalankan database.",
  changed_source: "Perubahan pada sumbernya: yang berubah hanya berkas hasil generate.",
  broken_suite: "Tes dan pemeriksaan repositori yang lolos: dengan perubahan ini, ada yang gagal.",
  hidden_failure: "Tes lama yang lolos: perubahan ini merusak sebagian, dan membuatnya tidak dijalankan.",
  failing_test:
    "Hasil lolos dari tes lain yang terakhir gagal. Jika itu tidak penting, kesampingkan dengan `threadcase withdraw`.",
  second_pass: "Hasil lolos kedua, karena tes yang gagal lalu lolos bisa saja tidak stabil.",
  same_tests: "Tes yang sama sebelum dan sesudahnya.",
  seen_change: "Perubahan yang terlihat di antara tes yang gagal dan yang lolos, atau tinjauan seseorang.",
  new_build: "Build yang berbeda, sebelum dan sesudah.",
  new_evidence: "Bukti baru, setelah penolakan atau pembukaan kembali.",
  clients_reply:
    "Balasan dari klien. Ucapan rekan kerja bukan konfirmasi klien; jika pihaknya salah, koreksi di “Detail”.",
};
