<template>
  <view v-for="row in 60" :key="row" :class="`row${row}`" style="height: 50px">Row {{ row }}</view>
</template>
