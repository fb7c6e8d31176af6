import type { SubmissionKind } from "../../ticket/types/permits.ts";
import type { GitHubWords } from "./en.ts";

const things: Record<SubmissionKind, string> = { pr: "Pull request", issue: "Issue" };

export const githubInIndonesian = (command: string): { github: GitHubWords } => ({
  github: {
    dialog: "Pull request",
    confirm: { open: "Buka pull request", add: "Push commit" },
    plan: ({ target, push, addsTo }) => {
      if (push === null) return `Ini membuka issue di ${target}.`;
      const then = addsTo ? `sebagai tambahan pada pull request #${addsTo.number}` : "lalu membuka draf pull request";
      return `Ini meng-commit berkas yang terverifikasi, mem-push ${push.branch} saja, ${then} di ${target}.`;
    },
    labels: {
      repository: "Repositori",
      base: "Branch tujuan",
      branch: "Branch",
      remote: "Di-push ke",
      signOff: "Signed-off-by",
      title: "Judul",
      subject: "Subjek commit",
      body: "Isi",
      proof: "Bukti (judul dan isi pull request tidak berubah)",
      diff: "Diff",
    },
    titleHint: "Ini juga menjadi subjek commit. Sebutkan apa yang diubah.",
    warnings: {
      public: (target) =>
        `${target} bersifat PUBLIK: siapa pun bisa membacanya. Kutipan dari utas tidak disertakan. Pastikan sisanya tidak memuat data klien.`,
      no_base: (base) =>
        `origin tidak punya branch ${base}, jadi push ini bisa ikut membawa commit lama yang tidak tampil di sini.`,
      inherited: (number) =>
        `Branch ini berawal dari commit (${number}) yang tidak ada di branch tujuan. Perubahannya ikut dalam diff ini. Periksa branch tujuannya.`,
      folded: (number) => `Commit lokal di branch ini (${number}) digabung jadi satu. Semuanya tetap ada di reflog.`,
      left_out: (files) =>
        `Tidak disertakan, karena dibuat oleh persiapan atau selalu ditulis ulang oleh tes: ${files}`,
      made: (files) =>
        `Dibuat oleh perintah, dan ikut di-push: ${files}. Agar tidak ikut, masukkan ke .gitignore lalu verifikasi ulang.`,
      remarks: (number) => `Ada komentar (${number}) di pull request yang belum diberikan kepada agen.`,
      behind: (number) => `Base punya commit (${number}) yang belum dites bersama perubahan ini.`,
      merged_before: (pull) =>
        `Pull request ${pull} sudah di-merge, dan branch ini belum memuat merge itu, jadi perubahannya muncul lagi di diff ini. Merge base-nya, lalu verifikasi ulang.`,
      binary: (files) => `Berkas biner, jadi tidak ditampilkan dan tidak diperiksa rahasianya: ${files}`,
    },
    diffCut: (lines, ticket) =>
      `${lines} baris diff lainnya tidak muat di sini, dan ikut di-push. \`threadcase submit ${ticket} pr\` menampilkan semuanya.`,

    opened: (kind, name) => `${kind === "pr" ? "Draf pull request" : "Issue"} ${name} sudah dibuka.`,
    added: (name) => `Sudah di-push ke pull request ${name}.`,
    sending: (kind) => `${things[kind]} sedang diajukan.`,
    failed: (kind, why) => `${things[kind]} tidak jadi diajukan (${why}).`,
    pushedAnyway: (branch) => `Branch ${branch} sudah di-push.`,
    unknown: (kind, target) =>
      `${things[kind]} ini belum pasti terbuka: GitHub tidak menjawab dengan jelas, dan Threadcase belum menemukannya di ${target}. ` +
      "Silakan periksa di sana. Tiket ini tidak mengajukan apa pun sampai hal itu jelas.",
    reasons: { interrupted: "Threadcase terhenti", judged_not_posted: "sudah diperiksa, dan tidak ada di GitHub" },

    pullRequest: (name, state) => `Pull request ${name}: ${state}`,
    states: { open: "terbuka", merged: "sudah di-merge", closed: "ditutup tanpa merge" },
    checks: {
      none: "belum ada check",
      pending: "check sedang berjalan",
      passing: "check lolos",
      failing: "check gagal",
      skipped: "check dilewati, seperti yang sering terjadi pada draf",
      unfinished: "check dibatalkan, atau menunggu persetujuan",
      unreadable: "token tidak boleh membaca check-nya",
    },
    changesRequested: "ada permintaan perubahan",
    awaitsReviewer: "peninjau yang meminta perubahan belum melihatnya lagi",
    comments: (number) => `${number} komentar`,
    conflict: "konflik dengan base-nya",
    otherHead: (commit) => `pada ${commit}, yang BUKAN commit yang sudah terbukti`,
    merged: "Sudah di-merge belum berarti dirilis. Setelah rilis, catat versinya, dan draf untuk klien akan menyusul.",

    preview: "Pratinjau pull request",
    follow: "Cek GitHub",
    notThere: "Tidak ada di GitHub",
    handBack: "Minta agen memperbaiki",
    help: `\`${command} pr T-1\` menampilkan pull request-nya, dan membukanya di GitHub setelah Anda konfirmasi`,
  },
});
